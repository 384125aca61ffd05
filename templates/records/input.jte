@import interco.data.table.Table
@import interco.web.Page
@import interco.web.tables.RecordForm
@param Page page
@param Table table
@param RecordForm.Input input
@param boolean bare = false
!{var field = input.field();}
!{var value = page.form().get(input.name());}
@template.parts.hidden(page = page, name = "was." + field.code())
@if(input.locked())
    @template.parts.input(page = page, name = input.name(), label = field.label(), type = value.contains("\n") || value.contains("\r") || value.length() > 120 ? "lines" : "text", hint = input.hint(), readonly = true, bare = bare)
@elseif(input.suggestions() != null)
    <div class="field">
        <label for="${input.name()}" class="${bare ? "unseen" : null}">${field.label()}</label>
        <input id="${input.name()}" name="${input.name()}" value="${value}" list="${input.name()}-list" autocomplete="off" placeholder="Type part of a name"
            aria-invalid="${page.form().error(input.name()) == null ? null : "true"}"
            hx-get="${page.url("/tables/" + table.code())}/suggestions/${field.code()}" hx-trigger="input changed delay:200ms" hx-target="next datalist">
        <datalist id="${input.name()}-list">@template.records.suggestions(model = input.suggestions())</datalist>
        @template.parts.hidden(page = page, name = "asked." + field.code())
        @template.parts.remarks(page = page, name = input.name(), hint = input.hint())
    </div>
@else
    @template.parts.value(page = page, field = field, name = input.name(), label = field.label(), hint = input.hint(), bare = bare)
@endif
@if(!input.readings().isEmpty())
    @template.parts.choices(page = page, name = "meant." + field.code(), label = "By " + value.strip() + " for " + field.label() + " you mean", options = input.readings())
@endif
