@import interco.base.Text
@import interco.web.Option
@import interco.web.Page
@import interco.web.agreement.AgreementPages
@param Page page
@param AgreementPages.Overview model
!{var any = !model.matrix().cells().isEmpty();}
@template.layout.app(page = page, title = "Agreement", section = "agreement", lead = "Whether each subscriber, and its ERP, has what this company publishes. A check compares the stored values, and holds nobody up.", actions = @`
    @if((any || !model.outside().isEmpty()) && page.isEditor())
        <a class="button" href="${page.url("/closings")}">Make a closing</a>
        @template.parts.action(page = page, url = page.url("/agreement/check"), label = "Check now", style = "primary")
    @endif
`, content = @`
    @if(!any)
        @template.parts.empty(title = "Nobody subscribes yet", text = "Once other companies subscribe to this one's topics, this page shows whether they agree with it.", url = page.url("/topics"), button = "See the topics")
    @else
        @template.parts.live(url = page.url("/agreement"), content = @`
            @if(model.schedule().isAsked())
                <p class="note" role="status">A check is under way.
                    @for(var work : page.underWay())@if(work.what().startsWith("The check of")) ${work.words()}.@endif@endfor
                </p>
            @endif
            @template.agreement.matrix(page = page, matrix = model.matrix(), home = page.url("/agreement"))
        `)
        @if(!model.outside().isEmpty())<p class="soft">Linked, and subscribing to nothing here: ${Text.some(model.outside())}.</p>@endif
        @if(page.isAdmin())
            <form method="post" action="${page.url("/agreement/schedule")}" class="bar">
                @template.parts.csrf(page = page)
                @template.parts.select(page = page, name = "every", label = "Check by itself", options = Option.schedules(), blank = "Only on demand")
                <button>Save the schedule</button>
            </form>
        @endif
    @endif
`)
