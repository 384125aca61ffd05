@import interco.web.Page
@param Page page
@param String url
@param String label
@param String style = null
@param String about = null
<form method="post" action="${url}">
    @template.parts.csrf(page = page)
    <button class="${style}">${label}@if(about != null)<span class="unseen"> ${about}</span>@endif</button>
</form>
