@import interco.party.Credentials
@import interco.web.Page
@import interco.party.Party
@param Page page
@param Party party
@param String transfer
!{var home = page.url("/parties/" + party.code());}
<section class="card narrow">
    <header><h2>Connection</h2>@template.parties.state(party = party)</header>
    <dl class="facts">
        <dt>Reached by</dt><dd>${party.isRemote() ? transfer : "This environment itself"}</dd>
        @if(party.isRemote())<dt>Its address</dt><dd>${party.canBeCalled() ? party.address() : "None"}</dd>@endif
        <dt>Last contact</dt><dd>@template.parts.time(page = page, at = party.contactAt())</dd>
        <dt>Last error</dt><dd>@if(party.problem() == null)<span class="soft">None</span>@else${party.problem()} <small>@template.parts.time(page = page, at = party.problemAt())</small>@endif</dd>
        @if(party.nextSecret() != null)<dt>Secret</dt><dd>A new one is waiting to be handed over.</dd>
        @elseif(party.rotatedAt() != null)<dt>Secret changed</dt><dd>@template.parts.time(page = page, at = party.rotatedAt())</dd>@endif
    </dl>
    @if(party.linked() && party.isRemote() && (party.failing() || !party.canBeCalled()))
        <div class="note idle">
            <p>${party.canBeCalled() ? "While" : "Since"} ${party.name()} can't be called from here, it still gets all of your topics by asking, once a minute. But this company can't:</p>
            <ul>
                <li>notify it of a change, or ask it where a record is;</li>
                <li>subscribe to its topics, or send it documents;</li>
                <li>change the link's secret.</li>
            </ul>
        </div>
    @endif
    @if(party.linked() && party.canBeCalled() && page.isEditor())
        <div class="row">
            @template.parts.action(page = page, url = home + "/test", label = "Test the connection")
        </div>
    @endif
    @if(party.linked() && party.canBeCalled() && party.isRemote() && page.isAdmin())
        <form method="post" action="${home}/secret" class="row">
            @template.parts.csrf(page = page)
            <button>Change the link's secret</button>
            @template.parts.tick(page = page, name = "endOverlap", label = "End the overlap now", hint = "For a secret that has leaked. Otherwise it is accepted for " + Credentials.OVERLAP.toHours() + " more hours.")
        </form>
    @endif
</section>
