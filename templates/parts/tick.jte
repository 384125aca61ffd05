@import interco.web.Page
@param Page page
@param String name
@param String label
@param String hint = null
@param boolean bare = false
<div>
    <label class="choice">
        <input type="checkbox" id="${name}" name="${name}" value="true" checked="${page.form().has(name)}">
        <span class="${bare ? "unseen" : null}">${label}@if(hint != null) <small>${hint}</small>@endif</span>
    </label>
    @template.parts.remarks(page = page, name = name)
</div>
