@import java.util.List
@import interco.agreement.check.Result
@import interco.web.Option
@import interco.web.Page
@import interco.web.agreement.ClosingPages
@param Page page
@param List<ClosingPages.Line> model
@template.layout.app(page = page, title = "Closings", section = "closings", lead = "A closing checks every subscriber and freezes the result, with the changes of its period. Once a second person has signed it off, it is kept as it is.", content = @`
    @if(model.isEmpty())
        @if(!page.isEditor())@template.parts.empty(title = "No closings yet", text = "An editor can make one, as at the end of a month.")@endif
    @else
        @template.parts.table(label = "Closings", style = "stacked", heads = List.of("Closing", "State", "Frozen", "#Agree", "#Differ", "#Unknown"), content = @`
            @for(var line : model)
                <tr>
                    <th scope="row"><a href="${page.url("/closings/" + line.closing().code())}">${line.closing().name()}</a></th>
                    <td>@template.parts.tag(tone = line.closing().isSignedOff() ? "good" : "warn", text = line.closing().isSignedOff() ? "Signed off" : "Awaits sign-off")</td>
                    <td>@template.parts.time(page = page, at = line.closing().frozenAt(), exact = true)</td>
                    <td class="number" data-label="Agree">${page.local().number(line.matrix().count(Result.State.AGREES))}</td>
                    <td class="number" data-label="Differ">${page.local().number(line.matrix().count(Result.State.DIFFERS))}</td>
                    <td class="number" data-label="Unknown">${page.local().number(line.matrix().count(Result.State.UNKNOWN))}</td>
                </tr>
            @endfor
        `)
    @endif
    @if(page.isEditor())
        <form method="post" action="${page.url("/closings")}" class="card narrow">
            <h2>New closing</h2>
            @template.parts.csrf(page = page)
            <div class="fields">
                @template.parts.input(page = page, name = "name", label = "Name")
                @template.parts.input(page = page, name = "from", label = "First day of the period (optional)", type = "date", hint = model.isEmpty() ? "Without it, the workbook has all of history." : "Without it, the period begins where " + model.get(0).closing().name() + " has ended.")
                @template.parts.input(page = page, name = "to", label = "Last day of the period (optional)", type = "date", hint = "It bounds the workbook's changes. Agreement is checked as of now.")
            </div>
            <div><button class="primary">Check and freeze</button></div>
        </form>
    @endif
    @if(page.isAdmin() && !model.isEmpty())
        @template.parts.danger(page = page, url = page.url("/closing-erasures"), label = "Erase a record that only closings still have", confirm = "Erase it for good", content = @`
            <p>Erasing a record on its own page reaches closings too. This is for one whose table or history has gone.</p>
            @template.parts.select(page = page, name = "table", label = "Table", options = model.stream().flatMap(line -> line.matrix().columns().stream()).map(cell -> Option.of(cell.table(), cell.tableName())).distinct().toList())
            @template.parts.input(page = page, name = "key", label = "Its key, as the workbook has it")
        `)
    @endif
`)
