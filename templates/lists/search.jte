@import java.util.List
@import interco.data.search.Everywhere
@import interco.data.table.Table
@import interco.web.Page
@param Page page
@param List<Everywhere.Hits> model
@template.layout.app(page = page, title = "Find a record", section = "search", lead = "In any table, by words in any order. Case and accents don't count.", content = @`
    <form class="bar" role="search" aria-label="Find again">
        @template.parts.input(page = page, name = "q", label = "Words to look for", type = "search")
        <button>Find</button>
    </form>
    @if(model.isEmpty() && page.form().given("q") != null)@template.parts.empty(title = "Nothing matches", text = "No record has all of these words.")@endif
    @for(var hits : model)
        !{var list = page.url("/tables/" + hits.table().code() + "/records");}
        <section class="card narrow">
            <header><h2>${hits.table().name()}</h2>@if(hits.more())<a href="${list}?q=${Page.encode(page.form().get("q"))}">See all<span class="unseen"> in ${hits.table().name()}</span></a>@endif</header>
            <ul>
                @for(var record : hits.records())<li><a href="${list}/${record.id().toString()}">${Table.showKey(record.liveKey())}</a> ${hits.table().captionOf(record.values())}</li>@endfor
            </ul>
        </section>
    @endfor
`)
