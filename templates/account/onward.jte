@import interco.web.Page
@import interco.web.account.SignOnPages
@param Page page
@param SignOnPages.Onward model
@template.layout.door(page = page, title = "Connect your account", content = @`
    <p>Whoever you sign on as there can then sign in here as ${page.account().name()}.</p>
    <a class="button primary" href="${model.url()}">Continue to ${model.provider()}</a>
`)
