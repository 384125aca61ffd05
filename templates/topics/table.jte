@import interco.monitor.Dashboard
@import java.util.List
@import interco.web.Page
@import interco.web.Show
@param Page page
@param List<Dashboard.Published> topics
@template.parts.table(label = "Topics", style = "stacked", heads = List.of("Topic", "State", "#Subscribers", "#Of them behind", "#Held by them", "#Messages"), content = @`
    @for(var published : topics)
        !{var topic = published.topic();}
        !{var home = page.url("/topics/" + topic.code());}
        <tr>
            <th scope="row"><a href="${home}/view">${topic.name()}</a></th>
            <td>@template.parts.tag(tone = Show.tone(topic.state()), text = Show.words(topic.state()))</td>
            <td class="number" data-label="Subscribers"><a href="${home}/view#register">${published.register().size()}</a></td>
            <td class="number" data-label="Of them behind"><a href="${home}/view#register">${published.behind()}</a></td>
            <td class="number" data-label="Held by them"><a href="${home}/view#register">${page.local().number(published.held())}</a></td>
            <td class="number" data-label="Messages"><a href="${home}/messages">${page.local().number(topic.lastNumber())}</a></td>
        </tr>
    @endfor
`)
