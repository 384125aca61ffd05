@import interco.broker.spi.Parameter
@import interco.web.Page
@import interco.web.syncs.ConnectorPages
@import interco.web.syncs.SyncWords
@param Page page
@param ConnectorPages.Editor model
!{var isNew = model.connector() == null;}
@template.layout.app(page = page, title = isNew ? model.kind() == null ? "New connector" : "Connect " + model.kind().label() : "Edit " + model.connector().name(), section = "connectors", crumbs = @`<a href="${page.url("/connectors")}">Connectors</a>`, content = @`
    @if(isNew)@template.parts.steps(steps = SyncWords.STEPS, at = 0)@endif
    @if(model.kind() == null)
        <div class="columns">
            @for(var kind : model.kinds())@template.parts.empty(title = kind.label(), text = kind.description(), url = page.url("/connectors/new?kind=" + kind.name()), button = "Connect " + kind.label())@endfor
        </div>
    @else
        @if(!isNew)<p class="soft narrow">If it is to lead to another address, company, database or folder, its syncs pair their records anew, as at their start.</p>@endif
        @if(model.works())<p class="note good" role="status">It works.</p>@endif
        <form method="post" action="${page.path()}" class="stack narrow">
            @template.parts.csrf(page = page)
            @template.parts.carried(page = page, which = name -> name.matches("kind|tag|typed"))
            <div class="card">
                @template.parts.input(page = page, name = "name", label = "Name", hint = "What pages and messages call it.")
                @for(var parameter : model.kind().parameters())
                    !{var name = ConnectorPages.VALUE + parameter.name();}
                    !{var label = parameter.label() + (parameter.required() || parameter.fallback() != null ? "" : " (optional)");}
                    !{var hint = parameter.hint().isEmpty() ? null : parameter.hint();}
                    @if(parameter.type() != Parameter.Type.OFFERED || model.offers().containsKey(parameter.name()) || page.form().given(name) != null || page.form().error(name) != null)
                        <div data-only-if="${model.condition(parameter)}">
                            @if(parameter.type() == Parameter.Type.CHOICE)
                                @template.parts.select(page = page, name = name, label = label, hint = hint, options = model.options(parameter.options()))
                            @elseif(model.offers().containsKey(parameter.name()))
                                <div class="note good stack" role="status">
                                    <p>It was reached. One thing is left to choose.</p>
                                    @template.parts.select(page = page, name = name, label = label, hint = hint, blank = "Choose one", options = model.options(model.offers().get(parameter.name())))
                                </div>
                            @elseif(parameter.type() == Parameter.Type.SECRET)
                                @template.parts.input(page = page, name = name, label = label, type = "password", autocomplete = "new-password",
                                    hint = page.form().has("typed") ? "What you have typed is kept. Leave this empty, or type another." : !isNew && model.connector().secret() != null ? "Leave it empty to keep the present one. A new address needs it again." : hint)
                            @elseif(parameter.type() == Parameter.Type.PAIRS)
                                @template.parts.input(page = page, name = name, label = label, type = "lines", hint = "One on a line, as name=value. " + parameter.hint())
                            @else
                                @template.parts.input(page = page, name = name, label = label, hint = parameter.type() == Parameter.Type.OFFERED ? "Empty it to choose from what is there." : hint)
                            @endif
                        </div>
                    @endif
                @endfor
                @if(isNew)
                    <details open="${page.form().given("code") != null}">
                        <summary>Advanced</summary>
                        @template.parts.input(page = page, name = "code", label = "Code (optional)", hint = "For the API, and for a set-up file that expects a certain one.")
                    </details>
                @endif
            </div>
            <div class="row">
                <button class="primary" name="step" value="save">${isNew ? "Test and go on" : "Test and save"}</button>
                <button name="step" value="test">Test</button>
                @if(!page.form().faults().isEmpty())<button name="step" value="untested">Save without a test</button>@endif
            </div>
        </form>
    @endif
`)
