@import java.util.List
@import interco.data.table.FieldType
@import interco.web.Page
@import interco.web.lists.BulkPages
@param Page page
@param BulkPages.Asked model
!{var choice = model.choice();}
!{var table = choice.query().table();}
@template.layout.app(page = page, title = "Change " + page.local().count(model.count(), "record"), section = "tables", crumbs = @`@template.records.crumbs(page = page, table = table)`, content = @`
    @template.parts.steps(steps = List.of("What to change", "Preview"), at = 0)
    <form method="post" action="${page.url("/tables/" + table.code() + "/change")}" class="card">
        <p>@template.lists.chosen(page = page, choice = choice)</p>
        @template.parts.csrf(page = page)
        @template.lists.carried(query = choice.query())
        @template.parts.carried(page = page, which = name -> name.matches("all|ids|fields|why|effective"))
        @for(var field : choice.fields())
            !{var code = field.code();}
            <div class="bar top-aligned">
                @template.parts.select(page = page, name = "how." + code, label = field.label(), options = BulkPages.Choice.waysFor(field))
                <div class="field" data-only-if="how.${code}=set">@template.parts.value(page = page, field = field, name = "value." + code, label = "New " + field.label())</div>
                @if(field.type() == FieldType.TEXT)
                    <div class="field" data-only-if="how.${code}=replace">@template.parts.input(page = page, name = "find." + code, label = "In " + field.label() + ", replace", hint = "Upper and lower case count.")</div>
                    <div class="field" data-only-if="how.${code}=replace">@template.parts.input(page = page, name = "with." + code, label = "In " + field.label() + ", put")</div>
                @elseif(field.type().isNumber())
                    <div class="field" data-only-if="how.${code}=raise">@template.parts.input(page = page, name = "percent." + code, label = "Raise " + field.label() + " by %", hint = "A minus lowers it.")</div>
                    <div class="field" data-only-if="how.${code}=raise">@template.parts.input(page = page, name = "round." + code, label = "Round " + field.label() + " to", placeholder = "Its own decimals")</div>
                @endif
            </div>
        @endfor
        @if(!choice.fields().isEmpty())<div><button class="primary" name="step" value="preview">Preview</button></div>@endif
        <div class="bar">
            @template.parts.select(page = page, name = "add", label = choice.fields().isEmpty() ? "Field to change" : "Another field to change", options = choice.addable(), blank = "Choose a field")
            <button class="${choice.fields().isEmpty() ? "primary" : null}" name="step" value="add">Add the field</button>
        </div>
        <div class="row"><button class="danger" name="step" value="delete">Delete them instead</button><a href="${page.url(choice.query().path())}">Cancel</a></div>
    </form>
`)
