@import interco.web.Page
@import interco.files.StagedImport
@param Page page
@param StagedImport model
!{var applying = model.state() == StagedImport.State.APPLYING;}
@template.files.wizard(page = page, step = 3, staged = model, title = applying ? "Importing" : "Checking the file", content = @`
    <div class="card narrow">
        <div id="live" class="stack" hx-get="${page.path()}" hx-trigger="every 500ms" hx-select="#live" hx-swap="outerHTML">
            <label for="progress">${model.progress() == 0 ? "Reading the file" : model.progress() + " % done"}</label>
            <progress id="progress" max="100" value="${model.progress() == 0 ? null : "" + model.progress()}"></progress>
        </div>
        <p class="soft">
            ${applying ? "The records change all at once, at the end." : "Nothing changes yet."}
            You can leave this page: the work goes on, even if the server restarts.
        </p>
        <div class="row"><a class="button" href="${page.path()}">Refresh</a></div>
    </div>
`)
