@import interco.web.Page
@import interco.web.webhooks.PushPages
@import interco.delivery.PushState
@import interco.web.Show
@param Page page
@param PushPages.Log log
!{var target = log.target();}
<div class="note row ${PushPages.tone(log.state())}" id="state">
    <p>
        <b>${Show.words(log.state())}.</b>
        @if(log.state() == PushState.PAUSED)Nothing is sent until it is resumed, and nothing is lost.
        @elseif(log.state() == PushState.DISABLED)${target.problem()} It is no longer tried. Nothing is lost: all that waits is sent when you enable it.
        @elseif(log.state() == PushState.FAILING)${target.problem()} It is tried again at ${page.local().time(target.nextAttemptAt())}, and what follows waits for it.
        @elseif(log.state() == PushState.BEHIND)Deliveries are on their way.
        @elseif(log.state() == PushState.UP_TO_DATE)${log.anyGivenUp() ? "Nothing waits, but some deliveries were given up." : "Everything has been delivered."}@endif
        @if(log.setAside() > 0)${log.setAside() == 1 ? "1 delivery was" : page.local().number(log.setAside()) + " deliveries were"} set aside, and the receiver has not had ${log.setAside() == 1 ? "it" : "them"}. Send ${log.setAside() == 1 ? "it" : "them"} again below.@endif
    </p>
    @if(page.isEditor() && (log.state() == PushState.DISABLED || log.state() == PushState.FAILING))
        @template.parts.action(page = page, url = page.url(log.home() + "/resume"), label = target.disabled() ? "Enable, and send all that waits" : "Send all that waits now")
    @endif
</div>
