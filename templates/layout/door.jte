@import gg.jte.Content
@import interco.web.Page
@param Page page
@param String title
@param Content content
<!doctype html>
<html lang="en">
<head>@template.layout.head(title = title)</head>
<body>
<main class="door">
    <a class="brand" href="/"><img src="/static/icon.svg" alt="" width="32" height="32"> Interco</a>
    @template.parts.messages(page = page)
    <div class="card">
        <h1>${title}</h1>
        ${content}
    </div>
</main>
</body>
</html>
