@import interco.web.Page
@import interco.document.Remedy
@param Page page
@param Remedy remedy
@param String url
<div>
    @template.parts.action(page = page, url = url + "/route/" + remedy.receiver().code(), label = "Add a flow " + (remedy.receiver().equals(remedy.to()) ? "to " : "from ") + remedy.receiver().name() + " and resubmit", about = remedy.document())
    <span>${remedy.effect()}</span>
</div>
