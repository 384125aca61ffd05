@import interco.access.Company
@import java.util.List
@import interco.web.Option
@import interco.web.Page
@import interco.web.parties.PartyPages
@import interco.web.Show
@import interco.web.topics.TopicPages
@import interco.monitor.Topology
@param Page page
@param TopicPages.Detail model
!{var topic = model.topic();}
!{var home = page.url("/topics/" + topic.code());}
@template.layout.app(page = page, title = topic.name(), section = "topics", crumbs = @`<a href="${page.url("/topics")}">Topics</a>`,
    lead = "Offered to: " + model.audience() + "." + (topic.brake() == null ? "" : " It stops before a change of more than " + topic.brake() + "% of a table."), actions = @`
    @if(page.isAdmin())
        @template.parts.action(page = page, url = home + (topic.paused() ? "/resume" : "/pause"), label = topic.paused() ? "Resume" : "Pause")
        <a class="button primary" href="${home}/edit">Edit</a>
    @endif
`, content = @`
    @template.topics.tabs(page = page, topic = topic, at = "Overview")
    @template.parts.live(url = home + "/view", content = @`
        @if(topic.problem() != null)<p class="note bad">This topic makes no messages. ${topic.problem()}</p>@endif
        @if(topic.paused())<p class="note idle">This topic is paused. It makes no messages, and catches up when it is resumed.</p>@endif
        @if(model.stoppedAt() != null)
            <div class="note warn stack">
                <h2>The brake has stopped this topic</h2>
                <p><a href="${page.url("/history/" + model.stoppedAt().number())}">Change set ${model.stoppedAt().number()}</a> by ${model.stoppedAt().author()} (${model.stoppedAt().summary()}) changes more of what is published than the brake allowed. Nothing from there on has been sent.</p>
                <div class="row">
                    @if(page.isAdmin())
                        <form method="post" action="${home}/confirm">
                            @template.parts.csrf(page = page)
                            <button class="primary" name="changeSet" value="${model.stoppedAt().number()}">Confirm and send it</button>
                        </form>
                    @endif
                    @if(page.isEditor())<a class="button" href="${page.url("/history/" + model.stoppedAt().number())}">See it, and revert it</a>@endif
                </div>
            </div>
        @endif
        @for(var warning : model.warnings())<p class="note warn">${warning}</p>@endfor
        <h2 id="register">Subscribers</h2>
        @if(model.register().isEmpty())
            @template.parts.empty(title = "Nobody subscribes yet", text = "A party subscribes from its own side, under Subscriptions. It shows here once it has asked for its first load.")
        @else
            @template.parts.table(label = "Subscribers", heads = List.of("Party", "State", "#Behind by", "#Held", "Last report"), content = @`
                @for(var line : model.register())
                    !{var state = Topology.stateOf(topic, line);}
                    <tr>
                        <th scope="row"><a href="${page.url(PartyPages.path(line.party()))}">${line.name()}</a></th>
                        <td>@template.parts.tag(tone = Show.tone(state), text = Show.words(state))</td>
                        <td class="number">${line.loading() ? "A full load" : page.local().count(line.behind(), "message")}</td>
                        <td class="number">${page.local().number(line.held())}</td>
                        <td>@template.parts.time(page = page, at = line.reportedAt())</td>
                    </tr>
                @endfor
            `)
            @template.parts.advanced(content = @`
                @template.parts.table(label = "Register", heads = List.of("Party", "#Notified of message", "#Consumed", "#Processed"), content = @`
                    @for(var line : model.register())
                        <tr>
                            <th scope="row">${line.name()}</th>
                            <td class="number">${page.local().number(line.notified())}</td>
                            <td class="number">${page.local().number(line.consumed())}</td>
                            <td class="number">${page.local().number(line.processed())}</td>
                        </tr>
                    @endfor
                `)
            `)
        @endif
    `)
    <h2>What it offers</h2>
    @template.topics.parts(page = page, parts = model.parts())
    @if(page.isAdmin() && !model.companies().isEmpty())
        <form method="post" action="${home}/subscribe" class="card narrow">
            <h2>Subscribe your other companies</h2>
            @template.parts.csrf(page = page)
            @template.parts.choices(page = page, name = "companies", label = "Companies that you administer", type = "checkbox", options = Option.all(model.companies(), Company::code, Company::name), hint = "Each is linked if it isn't yet, and takes the topic one to one.")
            <div><button>Subscribe them</button></div>
        </form>
    @endif
    @if(page.isAdmin())
        @template.parts.danger(page = page, url = home + "/delete", label = "Remove this topic", confirm = "Remove " + topic.name(), content = @`
            <p>Its messages are removed. Subscribers keep the records that they have, and are told that it is no longer offered.</p>
        `)
    @endif
`)
