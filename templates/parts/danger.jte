@import gg.jte.Content
@import interco.web.Page
@param Page page
@param String url
@param String label
@param String confirm
@param Content content
<details class="card narrow">
    <summary>${label}</summary>
    <form method="post" action="${url}" class="stack">
        @template.parts.csrf(page = page)
        ${content}
        <div><button class="danger">${confirm}</button></div>
    </form>
</details>
