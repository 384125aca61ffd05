@import java.util.List
@import interco.data.table.Table
@import interco.web.Page
@import interco.web.quality.QualityPages
@param Page page
@param QualityPages.Pair model
!{var table = model.table();}
!{var home = page.url("/tables/" + table.code());}
!{var stays = Table.showKey(model.winner().liveKey());}
!{var goes = Table.showKey(model.loser().liveKey());}
@template.layout.app(page = page, title = "Merge " + goes + " into " + stays, section = "tables", crumbs = @`@template.records.crumbs(page = page, table = table)`,
    actions = @`<a class="button" href="${home}/records/${model.winner().id().toString()}/merge/${model.loser().id().toString()}">Keep ${goes} instead</a>`, content = @`
    <form method="post" action="${page.path()}" class="stack">
        @template.parts.csrf(page = page)
        @template.parts.hidden(page = page, name = "tag")
        @if(model.fields().isEmpty())
            <p class="soft">The two differ only in their keys.</p>
        @else
            @template.parts.table(label = "Where they differ", heads = List.of("Field", " " + stays + ", which stays", " " + goes + ", which goes"), content = @`
                @for(var field : model.fields())
                    <tr>
                        <th scope="row">${field.label()}</th>
                        @for(var side : List.of("winner", "loser"))
                            !{var value = page.local().value(field, (side.equals("winner") ? model.winner() : model.loser()).values().get(field));}
                            <td class="whole">
                                <label class="choice">
                                    <input type="radio" name="take.${field.code()}" value="${side}" checked="${page.form().has("take." + field.code(), side)}">
                                    <span class="${value.isEmpty() ? "soft" : "value"}"><span class="unseen">${field.label()}: </span>${value.isEmpty() ? "empty" : value}</span>
                                </label>
                            </td>
                        @endfor
                    </tr>
                @endfor
            `)
        @endif
        <div class="card narrow">
            <p>${goes} is deleted. @if(model.referrers() == 0)Nothing here refers to it.@else${page.local().count(model.referrers(), "reference")} to it here will lead to ${stays}.@endif Subscribers' references follow, and syncs treat it as any deleted record. It is one change set, which History can revert.</p>
            @template.parts.intent(page = page, open = table.control().hasApproval())
            <div class="row"><button class="primary">Merge</button><a href="${home}/duplicates">Cancel</a></div>
        </div>
    </form>
`)
