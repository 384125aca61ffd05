@import interco.web.Page
@param Page page
@param String which = ""
@template.parts.input(page = page, name = "comment", label = "Comment", type = "lines", hint = "The author sees it. A rejection needs one.")
<div class="row">
    <button class="primary" name="decision" value="approve">Approve${which}</button>
    <button class="danger" name="decision" value="reject">Reject${which}</button>
</div>
