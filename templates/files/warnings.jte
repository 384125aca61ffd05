@import java.util.List
@import interco.web.files.Wording
@param List<String> warnings
@if(!warnings.isEmpty())
    <div class="note warn">
        <h2>Worth knowing</h2>
        <ul>@for(var warning : warnings)<li>${Wording.plain(warning)}</li>@endfor</ul>
    </div>
@endif
