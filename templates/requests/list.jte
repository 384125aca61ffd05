@import java.util.List
@import interco.base.Slice
@import interco.request.Request
@import interco.web.Page
@import interco.web.Show
@import interco.web.control.RequestPages
@param Page page
@param Slice<Request> model
@template.layout.app(page = page, title = "Requests", section = "requests", lead = "What this company has asked of the owners of its subscribed records. What others ask of it is under Proposals.", content = @`
    @if(model.items().isEmpty())
        @template.parts.empty(title = "No requests yet", text = "A record that comes by subscription has the button Request a change, and its table Request a new record.")
    @else
        @template.parts.table(label = "Requests", style = "stacked", heads = List.of("Record", "State", "Asked of", "By", "When"), content = @`
            @for(var request : model.items())
                <tr>
                    <th scope="row"><a href="${page.url("/requests/" + request.id())}">${request.title()}</a></th>
                    <td class="whole">@template.parts.tag(tone = RequestPages.tone(request.state()), text = Show.words(request.state())) ${request.comment()}</td>
                    <td data-label="Asked of">${request.owner()}</td>
                    <td data-label="By">${request.author()}</td>
                    <td>@template.parts.time(page = page, at = request.createdAt())</td>
                </tr>
            @endfor
        `)
    @endif
    @template.parts.pager(page = page, next = model.next())
`)
