@import interco.web.files.ColumnForm
@import java.util.List
@import interco.web.Page
@param Page page
@param ColumnForm model
<div id="sheet">
    @template.parts.table(label = "Sheets", style = "grid stacked", heads = List.of("Sheet", "Table", "#Rows", "#Columns", "Key"), content = @`
        @for(int i = 0; i < model.plan().sheets().size(); i++)
            !{var sheet = model.plan().sheets().get(i);}
            <tr>
                <th scope="row">${sheet.grid().sheet().name()}</th>
                <td>${sheet.table().name()} @if(sheet.isNew())@template.parts.tag(tone = "busy", text = "New")@endif</td>
                <td class="number" data-label="Rows">${page.local().number(sheet.grid().rows())}</td>
                <td class="number" data-label="Columns">${sheet.bindings().size()}</td>
                <td class="whole" data-label="Key">
                    @if(sheet.isNew())
                        @template.parts.select(page = page, name = "key-" + i, label = "Key of " + sheet.table().name(), options = model.keys(sheet), bare = true)
                    @else
                        ${ColumnForm.keyLabels(sheet)}
                    @endif
                </td>
            </tr>
        @endfor
    `)
</div>
<p class="soft">To match a sheet's columns or choose their types, import that sheet by itself.</p>
@if(model.isOpen("decimal") || model.isOpen("dates"))
    <div class="card narrow">
        @if(model.isOpen("decimal"))@template.parts.select(page = page, name = "decimal", label = "Numbers are written with", options = model.readings("decimal"))@endif
        @if(model.isOpen("dates"))@template.parts.select(page = page, name = "dates", label = "Dates are written", options = model.readings("dates"))@endif
    </div>
@endif
