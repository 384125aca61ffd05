@import interco.web.Page
@import interco.base.Refusal
@param Page page
@param Refusal model
!{var title = switch (model.kind()) {
    case NOT_FOUND, WRONG_METHOD -> "Not found";
    case FORBIDDEN, UNAUTHENTICATED -> "Not allowed";
    case BROKEN, UNAVAILABLE -> "Something is wrong";
    default -> "That didn't work";
};}
@template.layout.door(page = page, title = title, content = @`
    <p class="value">${model.detail()}</p>
    <a class="button" href="${page.actor() == null ? "/" : page.url("")}">${page.actor() == null ? "Go to the start" : "Go to the dashboard"}</a>
`)
