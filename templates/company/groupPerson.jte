@import java.util.List
@import interco.access.Company
@import interco.access.Makers
@import interco.base.Expected
@import interco.base.Text
@import interco.web.Option
@import interco.web.Page
@import interco.web.Show
@import interco.web.company.GroupPeoplePages
@param Page page
@param GroupPeoplePages.One model
!{var roles = model.person().roles();}
!{var companies = List.copyOf(model.ways().keySet());}
@template.layout.app(page = page, title = model.person().account().name(), lead = model.person().account().email(), section = "group-people", crumbs = @`<a href="/people">People in all companies</a>`, content = @`
    <form method="post" class="card">
        @template.parts.csrf(page = page)
        @template.company.allOrSome(page = page, companies = companies, options = companies.stream().map(company -> new Option(company.code(), company.name(), roles.containsKey(company.code()) ? Show.words(roles.get(company.code())) + " now" : "Not a member")).toList())
        @for(var ways : model.ways().entrySet())
            <input type="hidden" name="seen.${ways.getKey().code()}" value="${Expected.tagOf(ways.getValue())}">
            @if(!ways.getValue().isEmpty())
                <p class="note warn">In ${ways.getKey().name()}, with a lesser role or none, any of these that gives more ends for good: ${Text.some(ways.getValue().stream().map(Makers.Way::toString).toList())}.</p>
            @endif
        @endfor
        @template.parts.choices(page = page, name = "role", label = "Role", options = Option.roles())
        <div class="row">
            <button class="primary">Give this role there</button>
            <button class="danger" name="remove" value="true">Remove them there</button>
        </div>
    </form>
`)
