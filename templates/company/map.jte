@import interco.web.company.Drawing
@import java.util.List
@import interco.web.Page
@import interco.web.Show
@param Page page
@param Drawing model
@template.layout.app(page = page, title = "Map", section = "map", lead = "Who publishes what to whom. Arrows point the way that records go.", content = @`
    @if(model.arrows().isEmpty())
        @template.parts.empty(title = "Nothing flows yet", text = "The map shows each subscription between companies, as soon as there is one.")
    @else
        @template.parts.live(url = page.path(), content = @`
            <div class="scroll" role="group" aria-label="Map" tabindex="0">
                <svg class="map" viewBox="0 0 ${model.width()} ${model.height()}" role="img" aria-label="The links that the table below lists">
                    @for(var arrow : model.arrows())
                        <g class="link ${Show.tone(arrow.link().state())}"><path d="${arrow.path()}"></path><polygon points="${arrow.head()}"></polygon></g>
                    @endfor
                    @for(var arrow : model.arrows())
                        <g class="link ${Show.tone(arrow.link().state())}">
                            <text x="${arrow.labelX()}" y="${arrow.labelY() - 7}">${arrow.label()}<tspan x="${arrow.labelX()}" dy="14">${Show.words(arrow.link().state())}</tspan></text>
                        </g>
                    @endfor
                    @for(var box : model.boxes())
                        <g class="${box.node().code() == null ? null : "own"}">
                            <rect x="${box.x() - Drawing.BOX_WIDTH / 2}" y="${box.y() - Drawing.BOX_HEIGHT / 2}" width="${Drawing.BOX_WIDTH}" height="${Drawing.BOX_HEIGHT}" rx="10"></rect>
                            <text x="${box.x()}" y="${box.y()}">${box.label()}</text>
                        </g>
                    @endfor
                </svg>
            </div>
            @template.parts.table(label = "Links", heads = List.of("Topic", "Publisher", "Subscriber", "State"), content = @`
                @for(var link : model.topology().links())
                    <tr>
                        <th scope="row"><a href="${link.url()}">${link.topic()}</a></th>
                        <td>${link.publisher().name()}</td>
                        <td>${link.subscriber().name()}</td>
                        <td>@template.parts.tag(tone = Show.tone(link.state()), text = Show.words(link.state()))</td>
                    </tr>
                @endfor
            `)
        `)
    @endif
`)
