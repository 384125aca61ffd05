@import gg.jte.Content
@import interco.web.Page
@param Page page
@param String title
@param String section = ""
@param String lead = null
@param Content crumbs = null
@param Content actions = null
@param Content content
<!doctype html>
<html lang="en">
<head>@template.layout.head(title = page.actor() == null ? title : title + " · " + page.company().name())</head>
<body class="app">
@template.layout.sidebar(page = page, section = section)
<main id="main">
    <div class="top">
        <div>
            @if(crumbs != null)<nav class="crumbs" aria-label="Breadcrumbs">${crumbs}</nav>@endif
            <h1>${title}</h1>
            @if(lead != null)<p>${lead}</p>@endif
        </div>
        @if(actions != null)<div class="row">${actions}</div>@endif
    </div>
    @if(page.actor() != null)
        <div id="under-way" role="status" data-url="${page.url("/under-way")}">
            @for(var work : page.underWay())
                @if(work.writes() || section.equals("under-way"))<p class="note">${work.words()}.${work.writes() ? " Other changes of records wait for it." : ""}</p>@endif
            @endfor
        </div>
    @endif
    @template.parts.messages(page = page)
    ${content}
</main>
</body>
</html>
