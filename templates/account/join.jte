@import interco.access.Members
@import interco.web.Page
@import interco.base.Text
@param Page page
@param Members.Welcome model
@template.layout.door(page = page, title = "Join " + model.company().name(), content = @`
    <p class="soft">You are invited with the role ${Text.word(model.role())}@if(!model.others().isEmpty()), also in ${Text.some(model.others().stream().map(other -> other.name()).toList())}@endif.</p>
    @if(page.account() != null)
        @template.parts.action(page = page, url = page.path(), label = "Join as " + page.account().name(), style = "primary")
    @else
        @template.account.newcomer(page = page, button = "Create an account and join")
        @if(page.offers().signOn() != null)<a class="button" href="/sign-on?next=${Page.encode(page.path())}">Join with ${page.offers().signOn()}</a>@endif
        <p>Have an account? <a href="/sign-in?next=${Page.encode(page.path())}">Sign in first</a>.</p>
    @endif
`)
