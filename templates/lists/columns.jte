@import interco.web.Page
@import interco.web.lists.ViewPages
@param Page page
@param ViewPages.Columns model
!{var query = model.query();}
!{var chosen = model.chosen();}
@template.layout.app(page = page, title = "Columns of " + query.table().name(), section = "tables", lead = "The key always comes first.", crumbs = @`@template.records.crumbs(page = page, table = query.table())`, actions = @`
    <a class="button" href="${page.url(query.with("columns", null).path())}">Let the list choose</a>
`, content = @`
    <div class="with-aside">
        <form class="card">
            @template.lists.carried(query = query)
            <fieldset>
                <legend>Show these</legend>
                <div class="ticks">@for(var option : model.options())@template.parts.tick(page = page, name = "show." + option.value(), label = option.label())@endfor</div>
            </fieldset>
            <div class="row sticks"><button class="primary" name="then" value="list">Show the list</button><button name="then" value="order">Put them in order</button></div>
        </form>
        <section class="card" id="order">
            <h2>Order</h2>
            <ol class="order">
                @for(int i = 0; i < chosen.size(); i++)
                    !{var label = chosen.get(i).label();}
                    <li>
                        <span>${label}</span>
                        @if(i > 0)
                            <a href="${page.url(model.moving(i, 0).path("columns"))}#order" aria-label="Move ${label} first">First</a>
                            <a href="${page.url(model.moving(i, i - 1).path("columns"))}#order" aria-label="Move ${label} up">Up</a>
                        @endif
                        @if(i < chosen.size() - 1)<a href="${page.url(model.moving(i, i + 1).path("columns"))}#order" aria-label="Move ${label} down">Down</a>@endif
                    </li>
                @endfor
            </ol>
        </section>
    </div>
`)
