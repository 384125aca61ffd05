@import java.util.List
@import interco.data.table.Table
@import interco.web.Page
@import interco.web.lists.BulkPages
@param Page page
@param BulkPages.Review model
!{var preview = model.preview();}
!{var table = model.choice().query().table();}
!{var count = preview.outcome().updated() + preview.outcome().deleted();}
!{var records = page.local().count(count, "record");}
@template.layout.app(page = page, title = (model.deletes() ? "Delete " : "Change ") + records, section = "tables", crumbs = @`@template.records.crumbs(page = page, table = table)`, content = @`
    @template.parts.steps(steps = List.of("What to change", "Preview"), at = 1)
    <dl class="facts card">
        <dt>Records</dt>
        <dd>@template.lists.chosen(page = page, choice = model.choice())@if(preview.outcome().unchanged() > 0) Of those, ${page.local().number(preview.outcome().unchanged())} would stay the same.@endif</dd>
        <dt>Who would get it</dt><dd>${preview.recipients().isEmpty() ? "Nobody outside this company." : String.join(", ", preview.recipients())}</dd>
        @if(!preview.brakes().isEmpty())<dt>Brake</dt><dd>If it changes what they publish, the brake of ${String.join(", ", preview.brakes())} holds it back until someone confirms it there.</dd>@endif
        @if(preview.overrides() > 0)<dt>Overrides</dt><dd>In ${page.local().count(preview.overrides(), "record")}, this overrides the publisher's value.</dd>@endif
        <dt>Afterwards</dt><dd>${preview.needsApproval() ? "It waits as a proposal until a second person approves it." : "It is one change set, which History can revert."}</dd>
    </dl>
    @if(count > 0)
        @template.parts.table(label = "Before and after", style = "stacked", heads = List.of("Record", model.deletes() ? "Name" : "Before and after"), content = @`
            @for(var line : preview.examples())
                <tr>
                    <th scope="row">${Table.showKey(table.keyOf(line.change().oldValues()))}@if(!model.deletes()) <span class="soft">${table.captionOf(line.change().oldValues())}</span>@endif</th>
                    <td class="whole">@if(model.deletes())${table.captionOf(line.change().oldValues())}@else@template.proposals.line(page = page, line = line)@endif</td>
                </tr>
            @endfor
        `)
        @if(count > preview.examples().size())<p class="soft">These are ${preview.examples().size()} of the ${records}.</p>@endif
    @endif
    <form method="post" action="${page.url("/tables/" + table.code() + "/change")}" class="card">
        @template.parts.csrf(page = page)
        @template.parts.carried(page = page, which = name -> !name.matches("why|effective"))
        @if(count > 0)@template.parts.intent(page = page, open = true)@endif
        <div class="row">
            @if(count > 0)<button class="${model.deletes() ? "danger" : "primary"}" name="step" value="${model.deletes() ? "apply-delete" : "apply"}">${model.deletes() ? "Delete" : "Change"} ${records}</button>@endif
            <button name="step" value="back">Back</button>
        </div>
    </form>
`)
