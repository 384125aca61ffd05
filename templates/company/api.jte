@import interco.web.Page
@import interco.web.company.ReferencePage
@param Page page
@param ReferencePage.Model model
@template.layout.app(page = page, title = "API reference", section = "api", actions = @`<a class="button" href="/api/v1/openapi.json">OpenAPI document</a>`, content = @`
    <p class="card value">${model.description().strip()}</p>
    @for(var tag : model.byTag().entrySet())
        <section class="card">
            <h2>${tag.getKey()}</h2>
            @for(var operation : tag.getValue())
                <details>
                    <summary><code class="value">${operation.method()} ${operation.path()}</code> <span class="soft">${operation.summary()}</span></summary>
                    <p>${operation.description()}</p>
                    <dl class="facts">
                        @for(var parameter : operation.parameters())<dt><code>${parameter.name()}</code></dt><dd><code>${parameter.type()}</code> ${parameter.description()}</dd>@endfor
                        @if(!operation.body().isEmpty())<dt>Body</dt><dd><code>${operation.body()}</code></dd>@endif
                        @for(var reply : operation.replies())<dt>${reply.name().equals("default") ? "Otherwise" : reply.name()}</dt><dd><code>${reply.type()}</code> ${reply.description()}</dd>@endfor
                    </dl>
                </details>
            @endfor
        </section>
    @endfor
    <section class="card">
        <h2>Types</h2>
        @for(var schema : model.schemas().entrySet())
            <details>
                <summary><code>${schema.getKey()}</code></summary>
                <dl class="facts">
                    @for(var member : schema.getValue())<dt><code>${member.name()}${member.required() || member.name().isEmpty() ? "" : "?"}</code></dt><dd><code>${member.type()}</code> ${member.description()}</dd>@endfor
                </dl>
            </details>
        @endfor
    </section>
`)
