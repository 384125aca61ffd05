@import java.util.List
@import interco.web.Page
@param Page page
@param List<String> pairs
@param String label
<details open="${pairs.size() > 1}">
    <summary>${pairs.size() > 1 ? page.local().count(pairs.size() - 1, "value") : "Add"}<span class="unseen"> to translate for ${label}</span></summary>
    @for(var pair : pairs)
        <div class="pair">
            @template.parts.input(page = page, name = pair + ".theirs", label = "Their value of " + label, placeholder = "Theirs: blank", bare = true)
            <span aria-hidden="true">→</span>
            @template.parts.input(page = page, name = pair + ".ours", label = "Our value of " + label, placeholder = "Ours: blank", bare = true)
        </div>
    @endfor
</details>
