@import java.util.List
@import interco.web.Option
@import interco.web.Page
@param Page page
@param String name
@param String label
@param List<Option> options
@param String type = "radio"
@param String hint = null
<fieldset id="${name}">
    <legend>${label}</legend>
    <div class="${type.equals("checkbox") ? "ticks" : null}">
        @for(var option : options)
            <label class="choice">
                <input type="${type}" name="${name}" value="${option.value()}" checked="${page.form().has(name, option.value())}">
                <span>${option.label()}@if(option.hint() != null) <small>${option.hint()}</small>@endif</span>
            </label>
        @endfor
    </div>
    @template.parts.remarks(page = page, name = name, hint = hint)
</fieldset>
