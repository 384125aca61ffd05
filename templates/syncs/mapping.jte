@import interco.base.Text
@import java.util.List
@import interco.sync.state.SyncSpec
@import interco.web.Option
@import interco.web.Page
@import interco.web.syncs.SyncWizard
@param Page page
@param SyncWizard.Mapping model
!{var draft = model.draft();}
!{var direction = model.direction();}
!{var system = draft.connector().name();}
@template.syncs.wizard(page = page, draft = draft, at = 2, carried = name -> name.matches("entities|direction|files|tag|.*\\.rowsFor"), content = @`
    @for(var section : model.sections())
        !{var inputs = section.inputs();}
        !{var at = inputs.at();}
        !{var table = section.table();}
        !{var properties = section.entity() == null ? null : section.properties(property -> property.writable() || !direction.writes());}
        <section class="card">
            <h2>${draft.files() ? inputs.entity() : section.label()}</h2>
            <div class="bar">
                @template.parts.select(page = page, name = at + "table", label = "Our table for " + section.label(), options = Option.tables(model.tables()), blank = direction == SyncSpec.Direction.WRITE || section.entity() == null ? "Choose one" : "A new table")
                <button name="step" value="map">Show its fields</button>
                @template.parts.input(page = page, name = at + "name", label = "Name of the sync for " + section.label())
            </div>
            @if(table != null)
                @template.parts.table(label = "Fields of " + section.label(), style = "grid", heads = List.of("Our field", draft.files() ? "Column" : "In " + system, "Translate values"), content = @`
                    @for(var field : table.fields())
                        !{var row = inputs.row(field);}
                        <tr>
                            <th scope="row">${field.label()} <small>${field.type().label()}${table.isKey(field) ? ", key" : ""}@if(section.ours().get(field) != null) = ${Text.shortened(page.local().value(field, section.ours().get(field)), 30)}@endif</small></th>
                            <td>
                                @if(properties == null)
                                    @template.parts.input(page = page, name = row + ".remote", label = "Column for " + field.label(), placeholder = "Left out", bare = true)
                                @else
                                    @template.parts.select(page = page, name = row + ".remote", label = field.label() + " of " + section.label() + " is", options = properties, blank = "Not synced", bare = true)
                                @endif
                            </td>
                            <td>@template.parts.pairs(page = page, pairs = inputs.valueRows(field), label = field.label())</td>
                        </tr>
                    @endfor
                `)
                @template.parts.filterRows(page = page, prefix = at + "f", fields = Option.fields(table.fields()), label = "Only records of " + table.name() + " where")
                @if(!draft.files() || direction.writes())
                    <details open="${inputs.constantRows().size() > 1 || page.form().given(at + "cursor") != null || page.form().given(at + "block.remote") != null}">
                        <summary>Advanced<span class="unseen"> for ${section.label()}</span></summary>
                        <div class="stack">
                            <fieldset class="stack tight-rows">
                                <legend>${direction.writes() ? "Constants, written with each record" : "Only their records with these values"}</legend>
                                @for(var row : inputs.constantRows())
                                    <div class="bar">
                                        @if(properties == null)
                                            @template.parts.input(page = page, name = row + ".remote", label = "Column for a constant", placeholder = "Its column", bare = true)
                                        @else
                                            @template.parts.select(page = page, name = row + ".remote", label = "Property for a constant", options = properties, blank = "No constant", bare = true)
                                        @endif
                                        @template.parts.input(page = page, name = row + ".constant", label = "The constant", placeholder = "Its value", bare = true)
                                    </div>
                                @endfor
                            </fieldset>
                            @if(!draft.files() && direction.reads())
                                @template.parts.select(page = page, name = at + "cursor", label = "What has changed there is told by", options = section.properties(property -> property.type().matches("datetime|integer")),
                                    blank = section.entity().cursor() == null ? "Nothing: all is read each time" : section.entity().cursor(), hint = "A time or a number that is raised whenever a record changes. Deletes then show only in the daily full run.")
                            @endif
                            @if(!draft.files() && direction.writes())
                                <div class="bar">
                                    @template.parts.select(page = page, name = at + "block.remote", label = "A record is blocked by setting", options = properties, blank = section.entity().blocking() == null ? "Nothing: it can't be blocked" : section.entity().blocking().property() + " to " + section.entity().blocking().value())
                                    @template.parts.input(page = page, name = at + "block.constant", label = "To the value")
                                </div>
                            @endif
                        </div>
                    </details>
                @endif
            @endif
        </section>
    @endfor
    @template.parts.filterHelp()
    <section class="card">
        <h2>What is to happen</h2>
        @if(!draft.files() || direction.reads())
            @template.parts.choices(page = page, name = "onMatch", label = "A record is on both sides already, and differs", options = List.of(
                Option.of(SyncSpec.OnMatch.HOLD, "Hold it for a decision", "Nothing is overwritten unasked."),
                Option.of(SyncSpec.OnMatch.ADOPT, direction.writes() ? "Overwrite theirs" : "Overwrite ours", direction == SyncSpec.Direction.BOTH ? "Where ours is empty, theirs is taken." : "The two are linked without a question.")))
        @endif
        @if(direction.writes() && !draft.files())
            @template.parts.choices(page = page, name = "onDrift", label = direction.reads() ? "Someone there changes what a subscription owns" : "Someone changes a record there", options = List.of(
                Option.of(SyncSpec.OnDrift.HOLD, "Hold it for a decision", "Their change stays until someone decides."),
                Option.of(SyncSpec.OnDrift.RESTORE, "Write ours over it", "A record that was deleted there is created again.")))
        @endif
        @if(direction.writes())
            @template.parts.choices(page = page, name = "onRemove", label = "A record is deleted, withdrawn or filtered out here", options = draft.files()
                ? List.of(Option.of(SyncSpec.OnRemove.BLOCK, "Say so", "It is marked as deleted, or left out of the full list."), Option.of(SyncSpec.OnRemove.LEAVE, "Say nothing", "A full list keeps it as it was."))
                : List.of(Option.of(SyncSpec.OnRemove.BLOCK, "Block it there", "One that can't be blocked is left. If it returns, it is unblocked."), Option.of(SyncSpec.OnRemove.LEAVE, "Leave it there", "Nothing is written."), Option.of(SyncSpec.OnRemove.DELETE, "Delete it there", "That can't be undone.")))
        @endif
        @if(direction.reads())
            <div class="narrow">@template.parts.select(page = page, name = "every", label = "Look for changes there", options = model.intervals())</div>
        @else
            @template.parts.hidden(page = page, name = "every")
        @endif
        <div class="narrow">@template.parts.select(page = page, name = "compareEvery", label = "Compare both sides", options = Option.schedules(), blank = "Only on demand", hint = "The table's publisher sees the last comparison's counts under Agreement.")</div>
    </section>
    <div class="row">
        <button class="primary" name="step" value="preview">Preview</button>
        <button name="step" value="map">Show more rows</button>
        <button name="step" value="choose">Back</button>
    </div>
`)
