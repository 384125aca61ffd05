@import interco.data.table.Table
@import interco.noun.ReadyNoun
@import interco.web.Option
@import interco.web.Page
@import interco.web.documents.PathRows
@param Page page
@param Table table
@param String pathLabel
@template.parts.csrf(page = page)
@template.parts.hidden(page = page, name = "tag")
@template.parts.hidden(page = page, name = "document")
@template.parts.hidden(page = page, name = "table")
@if(ReadyNoun.ALL.stream().anyMatch(noun -> page.form().has("document", noun.document())))
    <p class="soft">Infor has not confirmed the ready paths. Compare them with a document of your own system.</p>
@endif
<div class="stack" id="fields">
    @for(var row : PathRows.shown(page.form()))
        <div class="path-row">
            @template.parts.select(page = page, name = row + ".field", label = "Field", options = Option.fields(table.fields()), blank = "")
            @template.parts.input(page = page, name = row + ".xpath", label = pathLabel)
            <div class="field"><b>Values to translate</b>@template.parts.pairs(page = page, pairs = PathRows.pairs(page.form(), row), label = table.field(page.form().get(row + ".field")).map(field -> field.label()).orElse("this row"))</div>
        </div>
    @endfor
</div>
<p class="soft">To take a row out, empty its path.</p>
