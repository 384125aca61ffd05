@import interco.document.DocumentHandling
@import interco.web.Page
@import interco.document.Remedy
@param Page page
@param Remedy remedy
@param String url
@param DocumentHandling.Shown shown = null
<div>
    <form method="post" action="${url}/route/${remedy.receiver().code()}">
        @template.parts.csrf(page = page)
        @if(shown != null)@template.documents.shown(shown = shown)@endif
        <button>Add a flow ${remedy.receiver().equals(remedy.to()) ? "to" : "from"} ${remedy.receiver().name()} and resubmit<span class="unseen"> ${remedy.document()}</span></button>
    </form>
    <span>${remedy.effect()}</span>
</div>
