@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.web.webhooks.SourceEditor
@import interco.web.webhooks.SourceForm
@import java.util.stream.Stream
@param Page page
@param SourceEditor.Model model
!{var givers = Stream.concat(model.values().stream(), Stream.of(Option.of(SourceForm.CONSTANT, "A constant"))).toList();}
<div class="with-aside">
    <section class="card">
        <h2>Mapping</h2>
        <div class="fields">
            <%-- With nothing to choose from, no choice is sent, so the next sample gets a guess. --%>
            @if(!model.places().isEmpty() || page.form().given("records") != null)
                @template.parts.select(page = page, name = "records", label = "The records are in", options = model.places().isEmpty() ? List.of(Option.of("", "The whole of it")) : model.places())
            @endif
            @template.parts.select(page = page, name = "version", label = "Version or time (optional)", options = model.versions(), blank = "None", hint = "It keeps a late retry from overwriting newer data.")
            @template.parts.select(page = page, name = "id", label = "The sender's own id (optional)", options = model.values(), blank = "None", hint = "With it, a record is renamed when its key changes.")
        </div>
        @template.parts.table(label = "Fields", style = "grid", heads = List.of("Our field", "Is filled from", "Translate values"), content = @`
            @for(var field : model.table().fields())
                !{var input = SourceForm.input(field);}
                <tr>
                    <th scope="row">${field.label()}@if(model.table().isKey(field)) <span class="soft">(key)</span>@endif</th>
                    <td class="giver">
                        @template.parts.select(page = page, name = input, label = field.label() + " is filled from", options = givers, blank = "Not taken", bare = true)
                        <div class="if-constant">@template.parts.input(page = page, name = input + ".constant", label = "Constant for " + field.label(), bare = true)</div>
                    </td>
                    <td>@template.parts.pairs(page = page, pairs = SourceForm.pairs(page.form(), field), label = field.label())</td>
                </tr>
            @endfor
        `)
    </section>
    <section class="card" id="result">
        <header><h2>What would result</h2><button name="step" value="read">Update</button></header>
        @for(var result : model.results())
            <div>
                @if(result.deletes())@template.parts.tag(tone = "warn", text = "Deleted")@endif
                @if(result.problem() != null)<p class="note warn">It would be held: ${result.problem()}.</p>@endif
                <ul class="changes">
                    @for(var cell : result.cells())
                        @if(cell.problem() != null)<li class="error">${cell.problem()}.</li>
                        @else@template.parts.change(label = cell.field().label(), from = "", to = page.local().value(cell.field(), cell.value()))@endif
                    @endfor
                </ul>
            </div>
        @else
            <p class="soft">Give a sample to see its records here.</p>
        @endfor
    </section>
</div>
