@import interco.document.Documents
@import java.util.List
@import interco.web.Page
@param Page page
@param List<Documents.Pile> piles
@for(var pile : piles)
    <div class="note warn row">
        <p><a href="${page.url("/documents?state=unrouted&name=" + pile.name())}">${page.local().number(pile.count())} ${pile.name()} from ${pile.sender().name()}</a> ${pile.count() == 1 ? "is" : "are"} unrouted. ${pile.reason()}</p>
        @if(page.isAdmin())
            <div class="row">
                @for(var remedy : pile.remedies())
                    @template.documents.remedy(page = page, remedy = remedy, url = page.url("/unrouted/" + pile.sender().code() + "/" + pile.name()), shown = pile.shown())
                @else
                    <a href="${page.url("/flows")}">See the flows</a>
                @endfor
            </div>
        @endif
    </div>
@endfor
