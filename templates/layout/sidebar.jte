@import interco.web.Menu
@import interco.web.Page
@import interco.web.Show
@param Page page
@param String section
<header class="side">
    <div>
        <a class="skip" href="#main">Skip to the content</a>
        <a class="brand" href="/"><img src="/static/icon.svg" alt="" width="24" height="24"> Interco @if(page.demo())<span class="tag warn">Demo</span>@endif</a>
        <details class="switcher">
            <summary><span><span class="unseen">Company: </span>${page.actor() == null ? "All companies" : page.company().name()}</span></summary>
            <ul>
                <li><a href="/">All companies</a></li>
                @for(var seat : page.memberships())<li><a href="/c/${seat.company().code()}">${seat.company().name()}</a></li>@endfor
            </ul>
        </details>
        @if(page.actor() != null)
            <form action="${page.url("/search")}" role="search" aria-label="All tables" class="find">
                <input type="search" name="q" placeholder="Find a record" aria-label="Find a record in any table">
            </form>
        @endif
        <nav aria-label="Main">
            @for(var group : Menu.of(page))
                @if(!group.title().isEmpty())<p>${group.title()}</p>@endif
                <ul>
                    @for(var item : group.items())
                        <li><a href="${item.url()}" aria-current="${item.section().equals(section) ? "page" : null}">${item.label()}</a></li>
                    @endfor
                </ul>
            @endfor
        </nav>
        <div class="me">
            <a href="/account">${page.account().name()}<small>${page.account().operator() ? "Operator" : page.actor() == null ? "Your account" : Show.words(page.actor().role())}</small></a>
            @template.parts.action(page = page, url = "/sign-out", label = "Sign out", style = "quiet")
        </div>
    </div>
</header>
