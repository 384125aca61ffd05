@import java.util.List
@import interco.web.Option
@import interco.web.Page
@param Page page
@param String name
@param String label
@param List<Option> options
@param String blank = null
@param String hint = null
@param boolean bare = false
!{var wrong = page.form().error(name) == null ? null : "true";}
!{var chosen = page.form().get(name);}
<div class="field">
    <label for="${name}" class="${bare ? "unseen" : null}">${label}</label>
    <select id="${name}" name="${name}" aria-invalid="${wrong}" aria-describedby="${hint == null && wrong == null ? null : name + "-remarks"}">
        @if(blank != null)<option value="">${blank}</option>@endif
        @for(var option : options)<option value="${option.value()}" selected="${chosen.equals(option.value())}">${option.label()}</option>@endfor
        <%-- A value that is no longer on offer must not turn into the first one unseen. --%>
        @if(!chosen.isEmpty() && options.stream().noneMatch(option -> option.value().equals(chosen)))<option value="${chosen}" selected>${chosen}</option>@endif
    </select>
    @template.parts.remarks(page = page, name = name, hint = hint)
</div>
