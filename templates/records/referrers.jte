@import interco.data.record.DataRecord
@import java.util.List
@import interco.data.table.Table
@import interco.web.Page
@import interco.web.tables.Referrers
@param Page page
@param List<Referrers> all
<section class="card">
    <h2>What refers to it</h2>
    @for(var one : all)
        !{var from = one.reference().from();}
        !{var list = page.url("/tables/" + from.code() + "/records");}
        <div>
            <h3>${from.name()}, as ${one.reference().field().label()}</h3>
            <ul>
                @for(var record : one.first() == null ? List.<DataRecord>of() : one.first())
                    <li><a href="${list}/${record.id().toString()}">${Table.showKey(record.liveKey())}</a> <span class="soft">${from.captionOf(record.values())}</span></li>
                @endfor
                @if(one.more())<li><a href="${list + one.query()}">${one.first() == null ? "Look for them" : "See all"}<span class="unseen"> in ${from.name()}</span></a></li>@endif
            </ul>
        </div>
    @endfor
</section>
