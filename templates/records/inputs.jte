@import java.util.List
@import interco.data.table.Table
@import interco.web.Page
@import interco.web.tables.RecordForm
@import interco.web.tables.Sections
@param Page page
@param Table table
@param List<RecordForm.Input> inputs
!{var sections = Sections.of(table, inputs, RecordForm.Input::field);}
@template.parts.hidden(page = page, name = "tag")
@for(var section : sections)
    @if(section.name().isEmpty())
        <div class="fields">@for(var input : section.items())@template.records.input(page = page, table = table, input = input)@endfor</div>
    @else
        <details open="${RecordForm.isOpen(page.form(), section.items(), inputs.size()) || section == sections.get(0)}">
            <summary>${section.name()}</summary>
            <div class="fields">@for(var input : section.items())@template.records.input(page = page, table = table, input = input)@endfor</div>
        </details>
    @endif
@endfor
