@import gg.jte.Content
@param String url
@param Content content
<div id="live" class="stack" hx-get="${url}" hx-trigger="every 2s" hx-select="#live" hx-swap="outerHTML">${content}</div>
