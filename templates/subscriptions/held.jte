@import interco.web.held.HeldPages
@import interco.web.Page
@import interco.subscribe.Subscription
@param Page page
@param HeldPages.Model<Subscription.Status> model
@template.subscriptions.frame(page = page, status = model.about(), at = "Held records", content = @`
    @template.held.list(page = page, model = model)
`)
