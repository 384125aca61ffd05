@import java.util.List
@import interco.web.files.Wording
@param List<String> warnings
@if(!warnings.isEmpty())
    <div class="note warn">
        <h2>Worth knowing</h2>
        <ul>
            @for(var warning : warnings)
                !{var text = Wording.plain(warning);}
                !{int fold = Wording.foldAt(text);}
                <li>
                    ${text.substring(0, fold)}
                    @if(fold < text.length())<details><summary>Show the rest</summary>${text.substring(fold)}</details>@endif
                </li>
            @endfor
        </ul>
    </div>
@endif
