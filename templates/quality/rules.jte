@import java.util.List
@import interco.base.Text
@import interco.data.table.FieldType
@import interco.data.table.Rule
@import interco.data.table.Table
@import interco.web.Option
@import interco.web.Page
@import interco.web.quality.RulePages
@param Page page
@param Table model
!{var fields = Option.fields(model.fields());}
@template.quality.frame(page = page, table = model, at = "Rules and approval", lead = "Rules hold on every way in. A new one blocks nothing that is stored, and an empty value breaks none.", content = @`
    <form method="post" action="${page.path()}" class="stack">
        @template.parts.csrf(page = page)
        @template.parts.hidden(page = page, name = "tag")
        <div class="card">
            @template.parts.choices(page = page, name = "which", label = "A second person must approve", options = List.of(Option.of("none", "Nothing"), Option.of("all", "Every change"),
                new Option("chosen", "Changes of the fields that I tick", "And creating, deleting or renaming a record.")), hint = "Loosening this later needs a second admin.")
            <div class="if-chosen">@template.parts.choices(page = page, name = "approval", label = "Fields that need approval", type = "checkbox", options = fields)</div>
        </div>
        @template.parts.table(label = "Rules", style = "grid stacked", heads = List.of("Field", "Format", "Pattern", "Condition", "Unique", "If broken"), content = @`
            @for(var field : model.fields())
                !{var at = RulePages.prefix(field);}
                <tr>
                    <th scope="row">${field.label()}</th>
                    <td data-label="Format">@if(field.type() == FieldType.TEXT)@template.parts.select(page = page, name = at + "format", label = "Format of " + field.label(), options = Option.all(List.of(Rule.Format.values()), Text::word, format -> Text.capital(format.label())), blank = "Any", bare = true)@endif</td>
                    <td data-label="Pattern">@template.parts.input(page = page, name = at + "pattern", label = "Pattern of " + field.label(), bare = true)</td>
                    <td data-label="Condition">@template.parts.input(page = page, name = at + "is", label = "Condition of " + field.label(), bare = true)</td>
                    <td data-label="Unique">@template.parts.tick(page = page, name = at + "unique", label = field.label() + " is unique", bare = true)</td>
                    <td data-label="If broken">@template.parts.select(page = page, name = at + "severity", label = "If the rule of " + field.label() + " is broken", options = List.of(Option.of("refuse", "Refuse"), Option.of("warn", "Only warn")), bare = true)</td>
                </tr>
            @endfor
        `)
        <div class="card">
            <p>A pattern is a regular expression for the whole value: <code>V[0-9]{5}</code> is a V and five digits. A condition is written as a filter is.</p>
            @template.parts.filterHelp()
        </div>
        <div class="card">
            @template.parts.choices(page = page, name = "duplicatesBy", label = "Warn of a new record that is like another in", type = "checkbox", options = fields, hint = "With none ticked, it is the first text outside the key.")
        </div>
        @if(model.control().hasApproval())@template.parts.input(page = page, name = "why", label = "Reason", hint = "For the second admin, if this loosens approval.")@endif
        <div><button class="primary">Save</button></div>
    </form>
`)
