@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.web.control.MemberTablePages
@param Page page
@param MemberTablePages.Model model
@template.layout.app(page = page, title = "Tables of " + model.member().name(), section = "people", lead = "Every member reads all tables. What you choose here holds for the tokens that they made too.",
    crumbs = @`<a href="${page.url("/people")}">People</a>`, content = @`
    <form method="post" action="${page.path()}" class="stack">
        @template.parts.csrf(page = page)
        @for(var right : List.of("edit", "approve"))
            <div class="card">
                @template.parts.choices(page = page, name = right + ".which", label = "May " + right, options = List.of(new Option("all", "In all tables", "Also those that are added later."), Option.of("chosen", "Only in the tables that I tick")))
                <div class="if-chosen">@template.parts.choices(page = page, name = right, label = "Tables to " + right, type = "checkbox", options = model.tables())</div>
            </div>
        @endfor
        <div class="row"><button class="primary">Save</button><a href="${page.url("/people")}">Cancel</a></div>
    </form>
`)
