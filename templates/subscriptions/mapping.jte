@import interco.broker.spi.FieldShape
@import java.util.List
@import interco.web.subscriptions.MappingForm
@import interco.web.Option
@import interco.web.Page
@import java.util.stream.Stream
@import interco.web.subscriptions.SubscriptionWizard
@param Page page
@param SubscriptionWizard.Mapped model
!{var edits = List.of(Option.of("locked", "Locked"), Option.of("override", "Can be overridden"), Option.of("free", "Free once created"));}
@template.subscriptions.wizard(page = page, draft = model.draft(), at = 2, carried = name -> !name.startsWith("m.") || name.endsWith(".seen") || name.endsWith(".rowsFor"), content = @`
    @for(var section : model.sections())
        !{var at = section.at();}
        !{var sources = Option.all(section.source().fields(), FieldShape::code, FieldShape::label);}
        !{var givers = Stream.concat(sources.stream(), Stream.of(Option.of(MappingForm.CONSTANT, "A constant"))).toList();}
        <section class="card" id="${section.equals(model.sections().get(0)) ? "tables" : null}">
            <h2>${section.source().name()}</h2>
            <div class="switch">@template.parts.tick(page = page, name = at + "take", label = "Take " + section.source().name())</div>
            <div class="stack if-switched">
                <div class="bar">
                    @template.parts.select(page = page, name = at + "target", label = "Into our table", options = Option.tables(model.tables()), blank = "A new table")
                    <button name="step" value="mapping">Show its fields</button>
                </div>
                @template.parts.choices(page = page, name = at + "which", label = "Fields", options = List.of(new Option("all", "All fields, one to one", "A field that the publisher adds is taken by itself."), Option.of("except", "All except those that I tick"), Option.of("chosen", "As mapped below")))
                <div class="if-except">@template.parts.choices(page = page, name = at + "except", label = "Fields that are not taken", type = "checkbox", options = sources.stream().filter(one -> !section.source().key().contains(one.value())).toList())</div>
                <div class="stack if-chosen">
                    @template.parts.table(label = "Fields of " + section.source().name(), style = "grid", heads = List.of("Our field", "Filled from", "Local edits", "Translate values"), content = @`
                        @for(var field : section.target().fields())
                            !{var row = section.row(field);}
                            !{var pairs = MappingForm.valueRows(page.form(), row);}
                            <tr>
                                <th scope="row">${field.label()} <small>${field.type().label()}${section.target().isKey(field) ? ", key" : ""}</small></th>
                                <td class="giver">
                                    @template.parts.select(page = page, name = row + ".from", label = field.label() + " is filled from", options = givers, blank = section.creates() ? "Not taken" : "Nothing: it is local", bare = true)
                                    <div class="if-constant">@template.parts.input(page = page, name = row + ".constant", label = "Constant for " + field.label(), placeholder = "The constant", bare = true)</div>
                                </td>
                                <td>@if(section.target().isKey(field))<span class="soft">Locked</span>@else@template.parts.select(page = page, name = row + ".edits", label = "Local edits of " + field.label(), options = edits, bare = true)@endif</td>
                                <td>
                                    @template.parts.pairs(page = page, pairs = pairs, label = field.label())
                                </td>
                            </tr>
                        @endfor
                    `)
                    @template.parts.tick(page = page, name = at + "later", label = "Also take the fields that the publisher adds later")
                    @if(!section.creates() && !section.untaken().isEmpty())
                        @template.parts.choices(page = page, name = at + "add", label = "Also take these, as new fields of " + section.target().name(), type = "checkbox", options = Option.all(section.untaken(), FieldShape::code, FieldShape::label))
                    @endif
                </div>
                @template.parts.filterRows(page = page, prefix = at + "f", fields = sources, label = "Only records where")
                @if(!section.creates())
                    <details open="${page.form().has(at + "matchOn")}">
                        <summary>Match our records by something other than the key</summary>
                        @template.parts.choices(page = page, name = at + "matchOn", label = "Two records are the same if these agree", type = "checkbox", options = Option.fields(section.target().fields()), hint = "Case, spaces and punctuation are ignored, and a blank matches nothing. A matched record keeps its own key.")
                    </details>
                @endif
            </div>
        </section>
    @endfor
    @template.parts.filterHelp()
    <div class="row">
        <button class="primary" name="step" value="review">Review</button>
        <button name="step" value="mapping">Show more rows</button>
        <button name="step" value="options">Back</button>
    </div>
`)
