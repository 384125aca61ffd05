@import java.util.List
@param List<String> steps
@param int at
<ol class="steps" aria-label="Steps">
    @for(int i = 0; i < steps.size(); i++)<li aria-current="${i == at ? "step" : null}">${i + 1}. ${steps.get(i)}</li>@endfor
</ol>
