@import java.time.Instant
@import interco.web.Page
@import interco.web.Show
@param Page page
@param Instant at
@param boolean exact = false
@if(at == null)<span class="soft">Not yet</span>@else<time datetime="${at.toString()}" title="${Show.time(at)}">${exact ? Show.time(at) : Show.ago(at, page.now())}</time>@endif