@import interco.data.table.Field
@import interco.data.table.FieldType
@import interco.web.Option
@import interco.web.Page
@import interco.web.lists.ListPage
@import interco.web.lists.Operator
@param Page page
@param ListPage.Model model
!{var query = model.query();}
!{var list = page.url("/tables/" + query.table().code() + "/records");}
!{var adding = model.adding();}
<div class="bar">
    <form action="${list}" class="bar wide" role="search" aria-label="This table">
        @template.lists.carried(query = query.with("q", null))
        @template.parts.input(page = page, name = "q", label = "Search", type = "search", placeholder = "Search all fields", bare = true)
        <button>Search</button>
    </form>
    <form action="${list}" class="bar wide">
        @template.lists.carried(query = query)
        @template.parts.select(page = page, name = "add", label = "Field for a condition", options = Option.fields(query.table().fields()), blank = "Filter by a field", bare = true)
        <button>Add a condition</button>
    </form>
</div>
@if(adding != null)
    <form action="${list}" class="card">
        @template.lists.carried(query = query)
        <input type="hidden" name="add" value="${adding.code()}">
        <div class="bar">
            @template.parts.select(page = page, name = "operator", label = adding.label(), options = Operator.optionsFor(adding))
            <div class="field" data-only-if="operator=${Operator.takingValue()}">@template.parts.value(page = page, field = adding, name = "value", label = "Value")</div>
            @if(adding.type() != FieldType.BOOLEAN && adding.type() != FieldType.CHOICE)
                <div class="field" data-only-if="operator=between">@template.parts.value(page = page, field = adding, name = "to", label = "Up to, for a range")</div>
            @endif
            <div class="field" data-only-if="operator=typed">@template.parts.input(page = page, name = "expression", label = "Expression", placeholder = "Such as 1000..1999 or DE|AT")</div>
            <button class="primary">Apply</button>
            <a class="button" href="${page.url(query.path())}">Cancel</a>
        </div>
        <div data-only-if="operator=typed">@template.parts.filterHelp()</div>
    </form>
@endif
@if(!query.filter().isEmpty())
    <ul class="row chips" aria-label="Conditions">
        @for(var code : query.filter().keySet())
            !{var words = query.words(page.local(), code);}
            <li id="f.${code}"><span class="value">${words}</span> <a href="${page.url(query.withFilter(code, null).path())}" aria-label="Remove: ${words}">✕</a></li>
        @endfor
    </ul>
@endif
