@import interco.web.files.ColumnForm
@import interco.web.Page
@import interco.web.files.Wording
@param Page page
@param ColumnForm model
!{var only = model.only();}
@template.files.wizard(page = page, step = 2, staged = model.staged(),
        title = only == null ? "Confirm the tables and keys" : only.isNew() ? "Confirm the key and the types" : "Match the columns to " + only.table().name(),
        lead = "The key tells the records apart: a row changes the record with its key, or else creates one.", content = @`
    <form class="stack" method="post" action="${page.path()}">
        @template.parts.csrf(page = page)
        <%-- Enter presses a form's first button. --%>
        <button class="unseen" tabindex="-1" aria-hidden="true">Check</button>
        @if(only == null)
            @template.files.sheets(page = page, model = model)
        @else
            @template.files.matches(page = page, model = model, sheet = only)
        @endif
        @if(model.isOpen("timeZone") || model.fillsExistingTables())
            <div class="card narrow">
                @if(model.isOpen("timeZone"))
                    @template.parts.select(page = page, name = "timeZone", label = "Time zone", options = model.zones(), hint = "For the times that have no offset.")
                @endif
                @if(model.fillsExistingTables())
                    @template.parts.choices(page = page, name = "mode", label = "What to do", options = Wording.modes())
                @endif
                @if(model.overridable())
                    @template.parts.tick(page = page, name = "override", label = "Override subscribed values", hint = "Where the subscription allows it, the file's value is pinned, and no longer follows the publisher.")
                @endif
            </div>
        @endif
        <div class="row">
            <button class="primary">Check the file</button>
            <a class="button" href="${page.url("/imports/" + model.staged().id() + "/reading")}">Back</a>
        </div>
    </form>
`)
