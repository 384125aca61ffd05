@import java.util.List
@import interco.web.Option
@import interco.web.Page
@param Page page
@param List<Option> model
@template.layout.app(page = page, title = "Alerts", section = "alerts", lead = "One mail to " + page.account().email() + " when something starts, and one when it clears. The choice is yours alone, for this company.", content = @`
    @if(!page.offers().mail())<p class="note warn">No mail is sent until the operator gives this environment a mail server.</p>@endif
    <form method="post" class="card narrow">
        @template.parts.csrf(page = page)
        @template.parts.choices(page = page, name = "kinds", label = "Tell me of", type = "checkbox", options = model)
        <div><button class="primary">Save</button></div>
    </form>
`)
