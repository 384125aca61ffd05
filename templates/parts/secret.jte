@param String title
@param String text
@param String secret
@param String id = "secret"
<div class="note good stack" role="status">
    <h2>${title}</h2>
    <p>${text}</p>
    <div class="row"><code class="secret" id="${id}">${secret}</code><button type="button" data-copy="${id}" hidden>Copy</button></div>
</div>
