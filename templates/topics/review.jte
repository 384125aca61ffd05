@import java.util.List
@import interco.web.Page
@import interco.base.Text
@import interco.web.topics.TopicEditor
@param Page page
@param TopicEditor.Review model
@template.layout.app(page = page, title = "Review " + model.spec().name(), section = "topics", lead = "Offered to: " + model.audience() + ". Nothing is saved yet.", crumbs = @`<a href="${page.url("/topics")}">Topics</a>`, content = @`
    @template.parts.steps(steps = List.of("What and to whom", "Review"), at = 1)
    @template.topics.parts(page = page, parts = model.parts())
    <h2>What each party would get</h2>
    @if(model.effects().isEmpty())
        <p class="soft">No linked party may subscribe yet.</p>
    @else
        @template.parts.table(label = "Effect on each party", heads = List.of("Party", "Subscribes", "#Records", "#Gains", "#Loses"), content = @`
            @for(var effect : model.effects())
                <tr class="${effect.subscribed() && effect.loses() > 0 ? "differs" : null}">
                    <th scope="row">${effect.name()}</th>
                    <td>${!effect.offered() ? "Loses its access, and keeps the copies that it has" : effect.subscribed() ? "Yes" : "Not yet"}</td>
                    <td class="number">${Text.number(effect.records())}</td>
                    <td class="number">${Text.number(effect.gains())}</td>
                    <td class="number">${Text.number(effect.loses())}</td>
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
