@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.intake.mapping.Policy
@import interco.web.subscriptions.SubscriptionWizard
@param Page page
@param SubscriptionWizard.Options model
@template.subscriptions.wizard(page = page, draft = model.draft(), at = 1, carried = name -> !List.of("take", "pull", "onMatch", "onWithdraw", "processing").contains(name), content = @`
    @template.parts.table(label = "The topic's tables", heads = List.of("Table", "Fields"), content = @`
        @for(var table : model.draft().shape().tables())
            !{var fields = String.join(", ", table.fields().stream().map(field -> field.label() + (table.key().contains(field.code()) ? " (key)" : "")).toList());}
            <tr>
                <th scope="row" class="tight">${table.name()}</th>
                <td>@if(table.fields().size() > 30)<details><summary>${table.fields().size()} fields</summary>${fields}</details>@else${fields}@endif</td>
            </tr>
        @endfor
    `)
    <div class="columns">
        <div class="card">
            @template.parts.choices(page = page, name = "take", label = "What to take", options = List.of(
                new Option("all", "Everything, one to one", "Missing tables and fields are created. Their fields are locked here."),
                new Option("mapped", "Let me choose and map", "Pick tables, fields and records, translate values, and allow local edits.")))
            @template.parts.select(page = page, name = "pull", label = "When to fetch", options = model.pulls())
            @template.parts.advanced(open = page.form().error("processing") != null, content = @`
                @template.parts.select(page = page, name = "processing", label = "Processing", options = model.processings())
            `)
        </div>
        <div class="card">
            @template.parts.choices(page = page, name = "onMatch", label = "When an incoming record matches one of ours", options = List.of(
                Option.of(Policy.OnMatch.HOLD, "Hold it for review", "Nothing of ours changes until someone decides."),
                Option.of(Policy.OnMatch.ADOPT, "Adopt it", "Our record takes the publisher's values.")))
            @template.parts.choices(page = page, name = "onWithdraw", label = "When the publisher withdraws a record", options = List.of(
                Option.of(Policy.OnWithdraw.RETIRE, "Retire our copy", "It leaves the lists, and stays for what refers to it."),
                Option.of(Policy.OnWithdraw.DELETE, "Delete our copy", "One that something refers to is retired."),
                Option.of(Policy.OnWithdraw.KEEP, "Keep our copy", "It becomes this company's own.")))
        </div>
    </div>
    <div><button class="primary" name="step" value="next">Continue</button></div>
`)
