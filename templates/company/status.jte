@import java.util.List
@import interco.base.Text
@import interco.monitor.Vitals
@import interco.web.Page
@param Page page
@param Vitals model
@template.layout.app(page = page, title = "Status", section = "status", lead = "How this environment is doing. Prometheus can read the same at /metrics.", content = @`
    @if(model.diskFull())<p class="note bad">The disk is full, so nothing can be saved. Make room on it.</p>@endif
    @for(var problem : model.pluginProblems())<p class="note warn">${problem}</p>@endfor
    <div class="columns">
        <section class="card">
            <h2>Server</h2>
            <dl class="facts">
                <dt>Release</dt><dd>${model.version()}</dd>
                <dt>Database</dt><dd>PostgreSQL ${model.postgres()}, ${page.local().number(model.databaseBytes() / 1_000_000)} MB</dd>
                <dt>Memory for work</dt><dd>${page.local().number(model.memory().taken() / 1_000_000)} of ${page.local().number(model.memory().budget() / 1_000_000)} MB in use</dd>
                <dt>Mail</dt><dd>${page.offers().mail() ? "Set up" : "Not set up"}</dd>
                <dt>Single sign-on</dt><dd>${page.offers().signOn() != null ? "Set up" : "Not set up"}</dd>
                <dt>Plug-ins</dt><dd>${String.join(", ", model.plugins())}</dd>
            </dl>
        </section>
        <section class="card">
            <h2>Background work</h2>
            <dl class="facts">
                <dt>Waiting</dt><dd>${page.local().count(model.jobs().due(), "job")}</dd>
                <dt>Longest wait</dt><dd>${page.local().count(model.jobs().oldestSeconds(), "second")}</dd>
                <dt>To be tried again</dt><dd>${page.local().count(model.jobs().failing(), "job")}</dd>
            </dl>
        </section>
    </div>
    @if(!model.limitsMet().isEmpty())
        <h2>Limits met since this server started</h2>
        @template.parts.table(label = "Limits met", heads = List.of("Company", "Short of", "#Times", "Last"), content = @`
            @for(var met : model.limitsMet())
                <tr>
                    <th scope="row"><a href="/c/${met.company()}">${met.name()}</a></th>
                    <td>${Text.capital(met.limit().label())}</td>
                    <td class="number">${page.local().number(met.times())}</td>
                    <td>@template.parts.time(page = page, at = met.last())</td>
                </tr>
            @endfor
        `)
        <h2>Companies</h2>
    @endif
    @if(!model.companies().isEmpty())
        @template.parts.table(label = "Companies", heads = List.of("Company", "#Records", "#Messages waiting", "#Oldest, in seconds", "#Held records", "#Deliveries waiting", "#Addresses failing", "#Documents pending", "#Unrouted", "#Held documents"), content = @`
            @for(var load : model.companies())
                <tr>
                    <th scope="row"><a href="/c/${load.code()}">${load.name()}</a></th>
                    @for(var figure : List.of(load.records(), load.backlog(), load.oldestWaitingSeconds(), load.held(), load.deliveriesWaiting(), load.targetsFailing(), load.documentsPending(), load.documentsUnrouted(), load.documentsHeld()))
                        <td class="number">${page.local().number(figure)}</td>
                    @endfor
                </tr>
            @endfor
        `)
    @endif
`)
