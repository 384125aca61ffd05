@import java.util.List
@import interco.agreement.check.Reminder
@import interco.web.Page
@param Page page
@param List<Reminder> model
@template.layout.app(page = page, title = "Reminders", section = "subscriptions", lead = "What publishers have asked this company's stewards to look at.", content = @`
    @if(model.isEmpty())
        @template.parts.empty(title = "No reminders", text = "A publisher can send one when a table here does not agree with its own.")
    @endif
    @for(var reminder : model)
        !{var home = page.url("/subscriptions/" + reminder.subscription());}
        <section class="card narrow">
            <header><h2>${reminder.tableName()}</h2>@template.parts.time(page = page, at = reminder.at())</header>
            <p>${reminder.words()}</p>
            <ul>
                <li>See that <a href="${home}/view">the subscription</a> is running and up to date.</li>
                <li>Decide on its <a href="${home}/held">held records</a>, and give up overrides that are no longer needed.</li>
                <li>Where a <a href="${page.url("/syncs")}">sync</a> writes the table into your ERP, mend what it holds, and compare it.</li>
            </ul>
            @if(page.isEditor())@template.parts.action(page = page, url = page.url("/reminders/" + reminder.subscription() + "/dismiss"), label = "Done", about = "with " + reminder.tableName())@endif
        </section>
    @endfor
`)
