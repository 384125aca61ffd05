@param String title
@param String text
@param String secret
<div class="note good stack" role="status">
    <h2>${title}</h2>
    <p>${text}</p>
    <div class="row"><code class="secret" id="secret">${secret}</code><button type="button" data-copy="secret" hidden>Copy</button></div>
</div>
