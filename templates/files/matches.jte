@import interco.web.files.ColumnForm
@import interco.web.files.TemplateFields
@import java.util.List
@import interco.web.Page
@import interco.files.plan.SheetPlan
@param Page page
@param ColumnForm model
@param SheetPlan sheet
@if(sheet.isNew())
    <div class="card narrow">@template.parts.input(page = page, name = "name", label = "Name of the new table")
        @if(model.namesake() != null)
            
            <div><button name="into" value="${model.namesake().code()}">Import into ${model.namesake().name()}</button></div>
        @endif
    </div>
@endif
!{var templated = TemplateFields.of(sheet);}
<div id="key">
    @template.parts.table(label = "Columns", style = "grid stacked", heads = !templated.isEmpty() ? List.of("Column", "Key", "Field of the template", "Type", "Written as", "Examples") : sheet.isNew() ? List.of("Column", "Key", "Type", "Written as", "Examples") : List.of("Column", "Field", "Written as", "Examples"), content = @`
        @for(var binding : sheet.bindings())
            !{var column = binding.column();}
            <tr>
                <th scope="row">${column.name()}</th>
                @if(sheet.isNew())
                    <td data-label="Key">
                        <label class="choice">
                            <input type="checkbox" name="key" value="${column.index()}" checked="${page.form().has("key", "" + column.index())}">
                            <span class="unseen">${column.name()} is in the key</span>
                        </label>
                    </td>
                @endif
                @if(!templated.isEmpty())
                    <td class="whole">@template.parts.select(page = page, name = ColumnForm.id("template", binding), label = "Field of the template for " + column.name(), options = templated, blank = "One of its own", bare = true)</td>
                @endif
                <td class="whole">@template.parts.select(page = page, name = ColumnForm.id("column", binding), label = (sheet.isNew() ? "Type of " : "Field for ") + column.name(), options = model.targets(sheet, binding), bare = true)</td>
                <td class="whole">
                    @for(var name : List.of("decimal", "dates"))
                        @if(binding.open().contains(name))
                            @template.parts.select(page = page, name = ColumnForm.id(name, binding), label = "How " + column.name() + " is written", options = model.readings(sheet, binding, name), hint = ColumnForm.question(page.form(), sheet, binding, name), bare = true)
                        @endif
                    @endfor
                    @if(!binding.open().contains("decimal") && !binding.open().contains("dates"))<span class="soft tight">${ColumnForm.reading(binding)}</span>@endif
                </td>
                <td class="soft tight">${ColumnForm.examples(binding)}</td>
            </tr>
        @endfor
    `)
</div>
