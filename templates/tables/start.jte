@import java.util.List
@import interco.web.Option
@import interco.web.Page
@param Page page
@param List<Option> model
@template.layout.app(page = page, title = "New table", section = "tables", crumbs = @`<a href="${page.url("/tables")}">Tables</a>`, content = @`
    <div class="columns">
        <div class="card">
            <h2>From a file</h2>
            <p class="soft">Upload the list that you have. Its columns become the fields, and you see the result before anything is saved.</p>
            <div><a class="button primary" href="${page.url("/imports/new")}">Import a file</a></div>
        </div>
        <div class="card">
            <h2>From scratch</h2>
            <p class="soft">Name the fields yourself, and choose their types and the key. You can change them later.</p>
            <div><a class="button" href="${page.url("/tables/new/blank")}">Design a table</a></div>
        </div>
    </div>
    @if(!model.isEmpty())
        <form method="post" class="card">
            <h2>From templates</h2>
            @template.parts.csrf(page = page)
            @template.parts.choices(page = page, name = "templates", label = "Tables with Business Central's principal fields", type = "checkbox", options = model, hint = "A field refers to another of these tables if you create that too, or have it already.")
            <div><button>Create the tables</button></div>
        </form>
    @endif
`)
