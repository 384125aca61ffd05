@import interco.web.FilterRows
@import java.util.List
@import interco.web.Option
@import interco.web.Page
@param Page page
@param String prefix
@param List<Option> fields
@param String label
<fieldset class="stack tight-rows">
    <legend>${label}</legend>
    @for(var row : FilterRows.of(page.form(), prefix))
        <div class="bar">
            @template.parts.select(page = page, name = row + ".field", label = "Field to filter by", options = fields, blank = "No condition", bare = true)
            @template.parts.input(page = page, name = row + ".is", label = "Expression", placeholder = "Such as 1000..1999 or DE|AT", bare = true)
        </div>
    @endfor
</fieldset>
