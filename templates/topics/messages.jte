@import java.util.List
@import interco.web.Page
@import interco.base.Text
@import interco.web.topics.TopicPages
@param Page page
@param TopicPages.Messages model
@template.layout.app(page = page, title = model.topic().name(), section = "topics", crumbs = @`<a href="${page.url("/topics")}">Topics</a>`, lead = "Changes are kept as numbered messages for subscribers to fetch.", content = @`
    @template.topics.tabs(page = page, topic = model.topic(), at = "Messages")
    @if(model.messages().items().isEmpty())
        @template.parts.empty(title = "No messages yet", text = "The first is made when a party subscribes, or a published record changes.")
    @else
        @template.parts.table(label = "Messages", heads = List.of("Message", "Made", "Kind", "For", "#Changes"), content = @`
            @for(var message : model.messages().items())
                <tr>
                    <th scope="row"><a href="${page.path()}/${message.number()}">Message ${message.number()}</a></th>
                    <td>@template.parts.time(page = page, at = message.createdAt(), exact = true)</td>
                    <td>${message.load() ? "Full load" : message.changes() == 0 ? "Tables changed" : "Changes"}</td>
                    <td>${message.parties() == null ? "All subscribers" : Text.some(message.parties())}</td>
                    <td class="number">${page.local().number(message.changes())}</td>
                </tr>
            @endfor
        `)
        @template.parts.pager(page = page, next = model.messages().next())
    @endif
`)
