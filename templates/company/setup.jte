@import java.util.List
@import interco.setup.SetupFiles
@import interco.web.Page
@import interco.web.company.SetupPages
@param Page page
@param SetupPages.Review model
!{var refused = model.steps().stream().anyMatch(step -> step.problem() != null);}
@template.layout.app(page = page, title = model.title(), section = "settings", crumbs = @`<a href="${page.url("/settings")}">Settings</a>`, content = @`
    @if(refused)<p class="note warn">Some pieces were refused, and the rest are in place. Mend the cause, and apply the same set-up again.</p>@endif
    @if(model.steps().isEmpty())
        @template.parts.empty(title = "Nothing differs", text = "The company has all that the file has.")
    @else
        @template.parts.table(label = "Pieces of set-up", style = "stacked", heads = List.of("Piece", "What happens", "Details"), content = @`
            @for(var step : model.steps())
                !{var fresh = step.action() == SetupFiles.Action.CREATE;}
                <tr>
                    <th scope="row">${step.kind()} ${step.code()}</th>
                    <td>
                        @if(step.problem() != null)@template.parts.tag(tone = "bad", text = "Refused")
                        @elseif(model.file() != null)@template.parts.tag(tone = fresh ? "good" : "warn", text = fresh ? "New" : "Changes")
                        @else@template.parts.tag(tone = "good", text = fresh ? "Created" : "Changed")@endif
                    </td>
                    <td>
                        @if(step.problem() != null)${step.problem()}
                        @elseif(!step.differences().isEmpty())
                            <details open="${!fresh}">
                                <summary class="tight">Show<span class="unseen"> ${step.kind()} ${step.code()}</span></summary>
                                <ul class="changes">
                                    @for(var difference : step.differences())
                                        @template.parts.change(label = difference.setting(), from = difference.from(), to = difference.to())
                                    @endfor
                                </ul>
                            </details>
                        @endif
                    </td>
                </tr>
            @endfor
        `)
    @endif
    @if(model.file() == null)
        <div><a class="button primary" href="${model.home()}">Open the company</a></div>
    @elseif(!model.steps().isEmpty())
        <form method="post" action="${page.url("/setup/apply")}" enctype="multipart/form-data" class="stack">
            @template.parts.csrf(page = page)
            @template.parts.hidden(page = page, name = "tag")
            <input type="hidden" name="content" value="${model.file()}">
            <p class="soft">Nothing is removed, and a change that would discard values is refused.</p>
            <div><button class="primary">Apply the file</button></div>
        </form>
    @endif
`)
