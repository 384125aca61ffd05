@import java.time.Instant
@import interco.web.Page
@param Page page
@param Instant at
@param boolean exact = false
@if(at == null)<span class="soft">Not yet</span>@else<time datetime="${at.toString()}" title="${page.local().time(at)}">${exact ? page.local().time(at) : page.local().ago(at, page.now())}</time>@endif