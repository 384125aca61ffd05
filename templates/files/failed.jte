@import interco.web.Page
@import interco.files.StagedImport
@import interco.web.files.Wording
@param Page page
@param StagedImport model
!{var problem = model.problem();}
@template.files.wizard(page = page, step = 3, staged = model, title = "Nothing was imported", content = @`
    <div class="note bad">
        @if(problem.errors().size() < 2)
            <p>${Wording.plain(problem.detail())}</p>
        @else
            <ul>@for(var error : problem.errors())<li>${Wording.plain(error.detail())}</li>@endfor</ul>
        @endif
    </div>
    <div class="row">
        @if(model.isOpen())<a class="button primary" href="${page.path()}/columns">Go back to the columns</a>@endif
        <a class="button" href="${page.url("/imports/new")}">Upload another file</a>
    </div>
`)
