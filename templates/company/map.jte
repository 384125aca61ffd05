@import interco.web.company.Drawing
@import java.util.List
@import interco.web.Page
@import interco.web.Show
@param Page page
@param Drawing model
@template.layout.app(page = page, title = "Map", section = "map", lead = "Who publishes what to whom, and which outside systems are synced. Arrows point the way that records go.", content = @`
    @if(model.arrows().isEmpty())
        @template.parts.empty(title = "Nothing flows yet", text = "The map shows each subscription between companies and each sync, as soon as there is one.")
    @else
        @template.parts.live(url = page.path(), content = @`
            <div class="scroll" role="group" aria-label="Map" tabindex="0">
                <svg class="map wide" viewBox="0 0 ${model.width()} ${model.height()}" role="img" aria-label="The links that the table below lists">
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
                <%-- On a phone the companies stand in a column, and the arrows swing out to their right. --%>
                !{var nodes = model.boxes().stream().map(Drawing.Box::node).toList();}
                !{int pitch = Drawing.BOX_HEIGHT + 24;}
                !{int edge = Drawing.BOX_WIDTH + 16;}
                <svg class="map upright" viewBox="0 0 340 ${nodes.size() * pitch}" role="img" aria-label="The links that the table below lists">
                    @for(int i = 0; i < model.arrows().size(); i++)
                        !{var link = model.arrows().get(i).link();}
                        !{int lane = 32 * (i + 1) / (model.arrows().size() + 1) - 16;}
                        !{int from = nodes.indexOf(link.publisher()) * pitch + pitch / 2 + lane;}
                        !{int to = nodes.indexOf(link.subscriber()) * pitch + pitch / 2 + lane;}
                        !{int reach = edge + 50 + 160 * (i + 1) / model.arrows().size();}
                        <g class="link ${Show.tone(link.state())}">
                            <path d="M${edge - 4},${from} C${reach},${from} ${reach},${to} ${edge + 8},${to}"></path>
                            <polygon points="${edge - 2},${to} ${edge + 9},${to - 4} ${edge + 9},${to + 4}"></polygon>
                        </g>
                    @endfor
                    @for(int i = 0; i < nodes.size(); i++)
                        <g class="${nodes.get(i).code() == null ? null : "own"}">
                            <rect x="12" y="${i * pitch + 12}" width="${Drawing.BOX_WIDTH}" height="${Drawing.BOX_HEIGHT}" rx="10"></rect>
                            <text x="${12 + Drawing.BOX_WIDTH / 2}" y="${i * pitch + pitch / 2}">${model.boxes().get(i).label()}</text>
                        </g>
                    @endfor
                </svg>
            </div>
            @template.parts.table(label = "Links", style = "stacked", heads = List.of("Topic or sync", "From", "To", "State"), content = @`
                @for(var link : model.topology().links())
                    <tr>
                        <th scope="row"><a href="${link.url()}">${link.topic()}</a></th>
                        <td data-label="From">${link.publisher().name()}</td>
                        <td data-label="To">${link.subscriber().name()}</td>
                        <td>@template.parts.tag(tone = Show.tone(link.state()), text = Show.words(link.state()))</td>
                    </tr>
                @endfor
            `)
        `)
    @endif
`)
