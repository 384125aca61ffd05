@import interco.web.Page
@param Page page
@param String next
@param String label = "Older"
@if(next != null || page.query().containsKey("after"))
    <nav class="row" aria-label="Pages">
        @if(page.query().containsKey("after"))<a class="button" href="${page.with("after", "")}">Back to the start</a>@endif
        @if(next != null)<a class="button" href="${page.with("after", next)}">${label}</a>@endif
    </nav>
@endif
