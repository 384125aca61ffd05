@import interco.web.Page
@param Page page
@param String name
@param String label
@param String type = "text"
@param String hint = null
@param String autocomplete = "off"
@param String placeholder = null
@param boolean bare = false
@param boolean readonly = false
!{var wrong = page.form().error(name) == null ? null : "true";}
!{var remarks = hint == null && wrong == null ? null : name + "-remarks";}
<div class="field">
    <label for="${name}" class="${bare ? "unseen" : null}">${label}</label>
    @if(type.equals("lines"))
        <textarea id="${name}" name="${name}" rows="${bare ? 2 : 4}" readonly="${readonly}" aria-invalid="${wrong}" aria-describedby="${remarks}">${"\n" + page.form().get(name)}</textarea>
    @else
        <input id="${name}" name="${name}" type="${type}" value="${type.equals("password") || type.equals("file") ? "" : page.form().get(name)}" placeholder="${placeholder}"
               step="${type.equals("datetime-local") && page.form().get(name).length() > 16 ? "1" : null}" autocomplete="${autocomplete}" readonly="${readonly}" aria-invalid="${wrong}" aria-describedby="${remarks}">
    @endif
    @template.parts.remarks(page = page, name = name, hint = hint)
</div>
