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
                @template.topics.effect(name = effect.name(), effect = effect)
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
