@import java.util.List
@import interco.web.Page
@import interco.web.topics.TopicEditor
@param Page page
@param TopicEditor.Review model
@template.layout.app(page = page, title = "Review " + model.spec().name(), section = "topics", lead = "Offered to: " + model.audience() + ". Nothing is saved yet.", crumbs = @`<a href="${page.url("/topics")}">Topics</a>`, content = @`
    @template.parts.steps(steps = List.of("What and to whom", "Review"), at = 1)
    @template.topics.parts(page = page, parts = model.parts())
    @if(model.stopped())<p class="note warn">The brake has stopped this topic. It stays stopped until that change set is confirmed or reverted, and the numbers below count its changes as made.</p>@endif
    <h2>What each party would get</h2>
    @if(model.effects().isEmpty())
        <p class="soft">No linked party may subscribe yet.</p>
    @else
        @template.parts.table(label = "Effect on each party", heads = List.of("Party", "Subscribes", "#Records", "#Gains", "#Loses"), content = @`
            @for(var effect : model.effects())
                @template.topics.effect(page = page, name = effect.name(), effect = effect)
            @endfor
        `)
    @endif
    @if(!model.endings().isEmpty())
        <h2>What this ends at subscribers</h2>
        <p>Their values give way to yours, and loosening it again does not bring them back.</p>
        @template.parts.table(label = "Overrides that end", heads = List.of("Party", "#Overrides", "#Fields that are free there"), content = @`
            @for(var ending : model.endings())
                <tr>
                    <th scope="row">${ending.name()}</th>
                    @if(ending.overrides() == null)<td colspan="2">It can't be reached, or its release is too old to be governed.</td>
                    @else<td class="number">${page.local().number(ending.overrides())}</td><td class="number">${page.local().number(ending.freeFields())}</td>@endif
                </tr>
            @endfor
        `)
    @endif
    <form method="post" action="${model.url()}" class="row">
        @template.parts.csrf(page = page)
        @template.parts.carried(page = page, which = name -> true)
        <button class="primary" name="step" value="save">${page.form().has("tag") ? "Save the topic" : "Publish the topic"}</button>
        <button name="step" value="edit">Back</button>
    </form>
`)
