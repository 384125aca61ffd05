@import java.util.List
@import interco.web.Page
@import interco.web.tables.TablePages
@import interco.base.Text
@param Page page
@param TablePages.Listing model
@template.layout.app(page = page, title = "Tables", section = "tables", actions = @`
    @if(page.isEditor())<a class="button" href="${page.url("/imports/new")}">Import a file</a>@endif
    @if(page.isAdmin())<a class="button primary" href="${page.url("/tables/new")}">New table</a>@endif
`, content = @`
    @if(model.tables().isEmpty())
        @template.parts.empty(title = "No tables yet", text = "A table holds one kind of master data, such as accounts or items. Make one from a file or a template, or subscribe to another company's.", url = page.isAdmin() ? page.url("/tables/new") : null, button = "Add a table")
    @else
        @template.parts.table(label = "Tables", heads = List.of("Table", "#Records", "#Fields", "Key", "Sharing"), content = @`
            @for(var table : model.tables())
                <tr>
                    <th scope="row"><a href="${page.url("/tables/" + table.code() + "/records")}">${table.name()}</a>@if(model.sharesName(table)) <span class="soft">(${table.code()})</span>@endif</th>
                    <td class="number">${page.local().number(model.counts().in(table))}</td>
                    <td class="number">${table.fields().size()}</td>
                    <td>${Text.some(table.keyFields().stream().map(field -> field.label()).toList())}</td>
                    <td>
                        @if(model.subscribed().contains(table))@template.parts.tag(tone = "busy", text = "Subscribed")@endif
                        @if(model.published().contains(table))@template.parts.tag(tone = "good", text = "Published")@endif
                    </td>
                </tr>
            @endfor
        `)
    @endif
    @if(page.isAdmin() && !model.offers().isEmpty())
        <section class="card">
            <h2>References that can be added</h2>
            <p class="soft">These fields were made before the tables that they belong to. Each of their values must be in that table first.</p>
            @for(var offer : model.offers())
                <div class="row">
                    <p>${offer.describe()}</p>
                    @template.parts.action(page = page, url = page.url("/tables/" + offer.from().code() + "/refer/" + offer.field().code()), label = "Add the reference", about = "from " + offer.field().label() + " in " + offer.from().name())
                </div>
            @endfor
        </section>
    @endif
`)
