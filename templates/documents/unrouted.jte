@import interco.document.Documents
@import java.util.List
@import interco.web.Page
@import interco.base.Text
@param Page page
@param List<Documents.Pile> piles
@for(var pile : piles)
    <div class="note warn row">
        <p><a href="${page.url("/documents?state=unrouted&name=" + pile.name())}">${Text.number(pile.count())} ${pile.name()} from ${pile.sender().name()}</a> ${pile.count() == 1 ? "is" : "are"} unrouted. ${pile.reason()}</p>
        @if(page.isAdmin())
            <div class="row">
                @for(var point : pile.candidates())
                    @template.parts.action(page = page, url = page.url("/unrouted/" + pile.sender().code() + "/" + pile.name() + "/route/" + point.code()), label = "Add a flow to " + point.name() + " and resubmit", about = pile.name())
                @else
                    <a href="${page.url("/connection-points")}">No connection point receives it yet</a>
                @endfor
            </div>
        @endif
    </div>
@endfor
