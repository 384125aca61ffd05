@import interco.data.table.Table
@import interco.quality.Duplicates
@import interco.web.Page
@import interco.web.tables.RecordFormPages
@param Page page
@param RecordFormPages.Model model
!{var table = model.table();}
!{var home = page.url("/tables/" + table.code());}
@template.layout.app(page = page, title = model.record() == null ? "New record" : "Edit " + table.title(model.record().liveKey()), section = "tables", crumbs = @`@template.records.crumbs(page = page, table = table)`, content = @`
    <form method="post" action="${model.record() == null ? home + "/new-record" : page.path()}" class="card">
        @template.parts.csrf(page = page)
        @if(!model.alike().isEmpty())
            <div class="note warn" role="alert">
                <p>Nothing is saved yet, because this may exist already:</p>
                <ul>
                    @for(var other : model.alike())
                        <li><a href="${home}/records/${other.id().toString()}">${Table.showKey(other.liveKey())}</a>@for(var field : Duplicates.usualFields(table)) · ${page.local().value(field, other.values().get(field))}@endfor</li>
                    @endfor
                </ul>
            </div>
        @endif
        @if(table.control().approvesAll() || (table.control().hasApproval() && model.record() == null))<p class="note">This waits as a proposal until a second person approves it.</p>@endif
        @template.records.inputs(page = page, table = table, inputs = model.inputs())
        @template.parts.intent(page = page, open = table.control().hasApproval())
        <div class="row">@if(model.alike().isEmpty())<button class="primary">Save</button>@else<button class="primary" name="anyway" value="true">Create it anyway</button>@endif<a href="${home}/records${model.record() == null ? "" : "/" + model.record().id()}">Cancel</a></div>
    </form>
`)
