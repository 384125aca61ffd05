@import interco.web.Page
@param Page page
@param boolean open = false
<details open="${open || page.form().given("why") != null || page.form().given("effective") != null}">
    <summary>Give a reason, or a later date</summary>
    <div class="fields">
        @template.parts.input(page = page, name = "why", label = "Reason", hint = "For history, and for whoever approves.")
        @template.parts.input(page = page, name = "effective", label = "Takes effect (" + page.local().zone() + ")", type = "datetime-local", hint = "Without a date, it does so at once.")
    </div>
</details>
