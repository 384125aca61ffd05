@import java.util.List
@import interco.data.table.FieldType
@import interco.data.table.Table
@import interco.web.Option
@import interco.web.Page
@import interco.web.tables.RecordForm
@param Page page
@param Table table
@param List<RecordForm.Input> inputs
@template.parts.hidden(page = page, name = "tag")
<div class="fields">
    @for(var input : inputs)
        !{var field = input.field();}
        !{var value = page.form().get(input.name());}
        !{var lines = value.contains("\n") || value.contains("\r") || value.length() > 120;}
        @template.parts.hidden(page = page, name = "was." + field.code())
        @if(input.locked())
            @template.parts.input(page = page, name = input.name(), label = field.label(), type = lines ? "lines" : "text", hint = input.hint(), readonly = true)
        @elseif(input.suggestions() != null)
            <div class="field">
                <label for="${input.name()}">${field.label()}</label>
                <input id="${input.name()}" name="${input.name()}" value="${value}" list="${input.name()}-list" autocomplete="off" placeholder="Type to search"
                       aria-invalid="${page.form().error(input.name()) == null ? null : "true"}"
                       hx-get="${page.url("/tables/" + table.code())}/suggestions/${field.code()}" hx-trigger="input changed delay:200ms" hx-target="next datalist">
                <datalist id="${input.name()}-list">@template.records.suggestions(model = input.suggestions())</datalist>
                @template.parts.remarks(page = page, name = input.name(), hint = input.hint())
            </div>
        @elseif(field.type() == FieldType.CHOICE)
            @template.parts.select(page = page, name = input.name(), label = field.label(), options = Option.all(field.options(), option -> option, option -> option), blank = "", hint = input.hint())
        @elseif(field.type() == FieldType.BOOLEAN)
            @template.parts.select(page = page, name = input.name(), label = field.label(), options = List.of(Option.of("true", "Yes"), Option.of("false", "No")), blank = "", hint = input.hint())
        @else
            @template.parts.input(page = page, name = input.name(), label = field.label(), type = lines ? "lines" : field.type() == FieldType.DATE ? "date" : "text", hint = input.hint())
        @endif
        @if(!input.readings().isEmpty())
            @template.parts.choices(page = page, name = "meant." + field.code(), label = "By " + value.strip() + " for " + field.label() + " you mean", options = input.readings())
        @endif
    @endfor
</div>
