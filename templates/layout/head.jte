@param String title
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="htmx-config" content='{"includeIndicatorStyles": false, "allowEval": false, "historyEnabled": false}'>
<title>${title} · Interco</title>
<link rel="icon" href="/static/icon.svg">
<link rel="stylesheet" href="/static/interco.css">
<script src="/static/htmx.js" defer></script>
<script src="/static/interco.js" defer></script>
<script src="/static/list.js" defer></script>
