@import java.util.List
@import interco.monitor.Problems
@import interco.monitor.Dashboard
@import interco.web.Page
@param Page page
@param Dashboard model
@template.layout.app(page = page, title = model.company().name(), section = "dashboard", content = @`
    @template.parts.live(url = page.url(""), content = @`
        @template.company.problems(groups = Problems.of(List.of(model), Dashboard::tasks))
        @template.documents.unrouted(page = page, piles = model.unrouted())
        @if(model.allTasks().isEmpty() && !(model.subscriptions().isEmpty() && model.topics().isEmpty() && model.syncs().isEmpty()))<p class="note good">Nothing needs your attention.</p>@endif
        <div class="figures">
            <a href="${page.url("/tables")}"><b>${page.local().number(model.records())}</b> ${model.records() == 1 ? "record" : "records"} in ${page.local().count(model.tables().size(), "table")}</a>
            <a href="${page.url("/parties")}"><b>${model.parties()}</b> linked ${model.parties() == 1 ? "party" : "parties"}</a>
            <a href="${page.url("/topics")}"><b>${model.topics().size()}</b> ${model.topics().size() == 1 ? "topic" : "topics"}</a>
            <a href="${page.url("/subscriptions")}"><b>${model.subscriptions().size()}</b> ${model.subscriptions().size() == 1 ? "subscription" : "subscriptions"}</a>
        </div>
        @if(model.subscriptions().isEmpty() && model.topics().isEmpty() && model.syncs().isEmpty())
            @if(page.isAdmin())
                <div class="columns">
                    @template.parts.empty(title = "Share this company's data", text = "Bring in your accounts or items, then offer them to other companies as a topic.", url = page.url(model.tables().isEmpty() ? "/tables/new" : "/topics/new"), button = model.tables().isEmpty() ? "Add a table" : "Publish a topic")
                    @template.parts.empty(title = "Receive another company's data", text = "Link with the company that has it, then subscribe to one of its topics.", url = page.url(model.parties() == 0 ? "/parties/new" : "/subscriptions/new"), button = model.parties() == 0 ? "Link a party" : "Subscribe")
                </div>
            @else
                @template.parts.empty(title = "Nothing is shared yet", text = "An admin of this company can publish topics and subscribe to others'.")
            @endif
        @endif
        @if(!model.subscriptions().isEmpty())
            <h2>Receiving</h2>
            @template.subscriptions.table(page = page, statuses = model.subscriptions())
        @endif
        @if(!model.topics().isEmpty())
            <h2>Publishing</h2>
            @template.topics.table(page = page, topics = model.topics())
        @endif
        @if(!model.syncs().isEmpty())
            <h2>Syncs</h2>
            @template.syncs.table(page = page, statuses = model.syncs())
        @endif
        @if(!model.recent().isEmpty())
            <h2>Latest changes</h2>
            @template.history.sets(page = page, sets = model.recent())
        @endif
    `)
`)
