@import interco.data.table.FieldType
@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.web.tables.TablePages
@import interco.base.Text
@param Page page
@param TablePages.Design model
!{var table = model.table();}
!{var types = Option.all(List.of(FieldType.values()), Text::word, FieldType::label);}
@template.layout.app(page = page, title = table == null ? "Design a table" : "Fields of " + table.name(), section = "tables", lead = "The key tells records apart. A change that existing records would break is refused, naming them.", crumbs = @`
    <a href="${page.url("/tables")}">Tables</a> @if(table != null)<a href="${page.url("/tables/" + table.code() + "/records")}">${table.name()}</a>@endif
`, actions = @`
    @if(table != null)<a class="button" href="${page.url("/tables/" + table.code() + "/sections")}">Sections</a>@endif
`, content = @`
    <form method="post" action="${page.url(table == null ? "/tables/new/blank" : "/tables/" + table.code() + "/design")}" class="stack">
        @template.parts.csrf(page = page)
        @template.parts.hidden(page = page, name = "tag")
        @template.parts.hidden(page = page, name = "rows")
        <div class="narrow">@template.parts.input(page = page, name = "name", label = "Table name")</div>
        <div id="fields">
            @template.parts.table(label = "Fields", style = "grid stacked designer", heads = List.of("Field", "Type", "Key", "Required", "Length or options", "Refers to", "Remove"), content = @`
                @for(var row : model.rows())
                    !{var at = row.prefix();}
                    !{var of = " of field " + row.number();}
                    <tr>
                        <td class="lead">@template.parts.hidden(page = page, name = at + ".code")@template.parts.input(page = page, name = at + ".label", label = "Name" + of, bare = true, placeholder = row.exists() ? null : "New field")</td>
                        <td>@template.parts.select(page = page, name = at + ".type", label = "Type" + of, options = types, bare = true)</td>
                        <td data-label="Key">@template.parts.tick(page = page, name = at + ".key", label = "Field " + row.number() + " is part of the key", bare = true)</td>
                        <td data-label="Required">@template.parts.tick(page = page, name = at + ".required", label = "Field " + row.number() + " is required", bare = true)</td>
                        <td>
                            <div class="if-text" data-label="Length">@template.parts.input(page = page, name = at + ".maxLength", label = "Length" + of, bare = true, placeholder = "Any length")</div>
                            <div class="if-choice">@template.parts.input(page = page, name = at + ".options", label = "Options" + of, type = "lines", bare = true, hint = "One option a line.")</div>
                        </td>
                        <td data-label="Refers to">
                            @template.parts.select(page = page, name = at + ".references", label = "Table that field " + row.number() + " refers to", options = Option.tables(model.tables()), blank = "Nothing", bare = true)
                            @for(var part : row.via())
                                @template.parts.select(page = page, name = at + ".via." + part.code(), label = "Its " + part.label() + " is", options = Option.fields(table == null ? List.of() : table.fields()), blank = "This constant:")
                                @template.parts.input(page = page, name = at + ".via." + part.code() + ".constant", label = "Constant " + part.label() + of, bare = true)
                            @endfor
                        </td>
                        <td data-label="${row.exists() ? "Remove" : null}">@if(row.exists())@template.parts.tick(page = page, name = at + ".remove", label = "Remove field " + row.number(), bare = true)@endif</td>
                    </tr>
                @endfor
            `)
            @template.parts.remarks(page = page, name = "fields")
        </div>
        @if(page.form().error("discard") != null)@template.parts.tick(page = page, name = "discard", label = "Discard the values of the removed fields")@endif
        <div class="row"><button class="primary">Save the table</button><button name="step" value="add">More rows</button></div>
    </form>
    @if(table != null)
        @template.parts.danger(page = page, url = page.url("/tables/" + table.code() + "/delete"), label = "Remove this table", confirm = "Remove " + table.name() + " for good", content = @`
            <p>Its ${page.local().count(model.records(), "record")} and their history go with it. This can't be undone.</p>
        `)
    @endif
`)
