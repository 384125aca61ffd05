@import java.util.List
@import interco.web.Page
@import interco.web.subscriptions.SubscriptionPages
@param Page page
@param SubscriptionPages.Messages model
@template.subscriptions.frame(page = page, status = model.status(), at = "Messages", content = @`
    @if(model.messages().items().isEmpty())
        @template.parts.empty(title = "No messages yet", text = "Each message is saved here as it arrives, and then processed in order.")
    @else
        @template.parts.table(label = "Messages", heads = List.of("Message", "Received", "Processed", "#Changes", "Full load"), content = @`
            @for(var message : model.messages().items())
                <tr>
                    <th scope="row"><a href="${page.path()}/${message.position()}">Message ${message.number()}</a></th>
                    <td>@template.parts.time(page = page, at = message.receivedAt(), exact = true)</td>
                    <td>@template.parts.time(page = page, at = message.processedAt(), exact = true)</td>
                    <td class="number">${page.local().number(message.changes())}</td>
                    <td>${message.opensLoad() && message.closesLoad() ? "All of one" : message.opensLoad() ? "Opens one" : message.closesLoad() ? "Closes one" : ""}</td>
                </tr>
            @endfor
        `)
        @template.parts.pager(page = page, next = model.messages().next())
    @endif
`)
