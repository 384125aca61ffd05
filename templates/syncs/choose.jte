@import interco.base.Text
@import java.util.List
@import interco.sync.state.SyncSpec
@import interco.web.Option
@import interco.web.Page
@import interco.web.syncs.SyncWizard
@param Page page
@param SyncWizard.Choice model
!{var draft = model.draft();}
!{var system = draft.connector().name();}
!{var ways = List.of(
    Option.of(SyncSpec.Direction.READ, draft.files() ? "Pick up files" : "Read from " + system, "Its records fill a table here, which you can publish. Nothing is written there."),
    Option.of(SyncSpec.Direction.WRITE, draft.files() ? "Drop files" : "Write into " + system, "A table's records are created and kept up to date there."),
    Option.of(SyncSpec.Direction.BOTH, "Both ways", "A change on either side reaches the other, field by field."));}
@template.syncs.wizard(page = page, draft = draft, at = 1, carried = name -> !name.matches("direction|files") && (!name.equals("entities") || (draft.sync() != null && !draft.files())), content = @`
    <div class="card">@template.parts.choices(page = page, name = "direction", label = "Which way do the records go?", options = draft.files() ? ways.subList(0, 2) : ways)</div>
    @if(draft.files())
        <div class="card narrow">
            @template.parts.input(page = page, name = "entities", label = "The files' name", placeholder = "Such as items-*.csv",
                hint = "A star stands for anything; in a file that is dropped it becomes the time and a number. " + (model.others().isEmpty() ? "" : "The folder has " + Text.some(model.others().stream().map(Option::label).toList()) + "."))
            @template.parts.choices(page = page, name = "files", label = "What does one file hold?", options = List.of(
                Option.of(SyncSpec.FileContent.CHANGES, "Changes", "Each file counts once, in the order of their names."),
                Option.of(SyncSpec.FileContent.FULL, "The full list", "The newest file counts, and a record that it lacks is gone.")))
        </div>
    @elseif(draft.sync() == null)
        <div class="card">
            @template.parts.choices(page = page, name = "entities", label = "What is to be synced?", type = "checkbox", options = model.ready().isEmpty() ? model.others() : model.ready(),
                hint = "Tick what they refer to as well, such as countries and payment terms for customers. Those go first.")
            @if(!model.ready().isEmpty() && !model.others().isEmpty())
                <details open="${model.others().stream().anyMatch(option -> page.form().has("entities", option.value()))}">
                    <summary>${page.local().number(model.others().size())} more, without a ready mapping</summary>
                    <div class="ticks">
                        @for(var option : model.others())
                            <label class="choice"><input type="checkbox" name="entities" value="${option.value()}" checked="${page.form().has("entities", option.value())}"><span>${option.label()}@if(option.hint() != null) <small>${option.hint()}</small>@endif</span></label>
                        @endfor
                    </div>
                </details>
            @endif
        </div>
    @endif
    <div class="row"><button class="primary" name="step" value="map">Map the fields</button></div>
`)
