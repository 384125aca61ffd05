@param String title
@param String text
@param String url = null
@param String button = null
<div class="card empty">
    <h2>${title}</h2>
    <p>${text}</p>
    @if(url != null)<a class="button primary" href="${url}">${button}</a>@endif
</div>
