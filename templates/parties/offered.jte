@import java.util.List
@import interco.web.Page
@import interco.party.Party
@import interco.web.parties.PartyPages
@param Page page
@param Party party
@param List<PartyPages.Offered> topics
@if(topics.isEmpty())
    <p class="soft">${party.name()} offers this company no topics.</p>
@else
    @template.parts.table(label = "Topics of " + party.name(), style = "grid", heads = List.of("Topic", "_Actions"), content = @`
        @for(var offered : topics)
            <tr>
                <th scope="row">${offered.topic().name()}</th>
                <td class="number">
                    @if(offered.subscription() != null)<a href="${page.url("/subscriptions/" + offered.subscription() + "/view")}">Subscribed</a>
                    @elseif(page.isAdmin())<a class="button" href="${page.url("/subscriptions/wizard?party=" + party.code() + "&topic=" + Page.encode(offered.topic().code()))}">Subscribe<span class="unseen"> to ${offered.topic().name()}</span></a>@endif
                </td>
            </tr>
        @endfor
    `)
@endif
