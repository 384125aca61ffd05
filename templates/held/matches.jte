@import interco.web.held.HeldPages
@import interco.intake.held.Hold
@import java.util.List
@import java.util.Objects
@import interco.web.Page
@import java.util.stream.Stream
@import interco.data.table.Table
@import interco.base.Text
@param Page page
@param HeldPages.Model<?> model
@param String url
!{var cause = model.cause();}
!{var table = cause.table();}
!{var ignored = cause.reason() == Hold.Reason.IGNORED;}
<form method="post" action="${url}" class="stack" id="ids">
    @template.parts.csrf(page = page)
    <input type="hidden" name="reason" value="${Text.word(cause.reason())}">
    <input type="hidden" name="table" value="${table.code()}">
    @template.parts.hidden(page = page, name = "seen")
    <%-- Enter presses a form's first button, and must decide nothing. --%>
    <button disabled hidden></button>
    @if(page.isEditor())
        <div class="card">
            @for(var scope : List.of("selected", "all"))
                !{var whom = scope.equals("all") ? "all " + page.local().number(cause.count()) : "the ticked";}
                <div class="row">
                    @if(cause.reason() == Hold.Reason.MATCH)<button name="decide" value="adopt ${scope}">Adopt ${whom}</button>@endif
                    @if(scope.equals("selected"))<button name="decide" value="create ${scope}">Create ${whom} as new</button>@endif
                    <button name="decide" value="${ignored ? "review" : "ignore"} ${scope}">${ignored ? "Review" : "Ignore"} ${whom}</button>
                </div>
            @endfor
            <div class="bar" id="key">@template.parts.input(page = page, name = "prefix", label = "Prefix for the keys of those created", placeholder = "Such as G-")</div>
            <details>
                <summary>Create all ${page.local().number(cause.count())} as new</summary>
                <div class="stack">
                    <p>This adds ${page.local().count(cause.count(), "record")} to ${table.name()}, beside those that they match. To undo it, revert its change set under History.</p>
                    <div><button class="danger" name="decide" value="create all">Yes, create ${page.local().count(cause.count(), "record")}</button></div>
                </div>
            </details>
        </div>
    @endif
    @for(var one : model.cases().items())
        !{var id = one.held().id().toString();}
        !{var key = Table.showKey(one.held().key());}
        <section class="card">
            @if(page.isEditor())
                <label class="choice"><input type="checkbox" name="ids" value="${id}" checked="${page.form().has("ids", id)}"><b>${one.held().detail()}</b></label>
            @else
                <h3>${one.held().detail()}</h3>
            @endif
            @template.parts.table(label = "Their " + key + " beside ours", heads = Stream.concat(Stream.of("Field", "Incoming " + key), one.candidates().stream().map(own -> "Our " + Table.showKey(own.liveKey()))).toList(), style = "even", content = @`
                @for(var field : one.fields())
                    !{var theirs = one.held().values().get(field);}
                    <tr>
                        <th scope="row">${field.label()}</th>
                        <td class="value">${page.local().value(field, theirs)}</td>
                        @for(var own : one.candidates())
                            !{var differs = !Objects.equals(theirs, own.values().get(field));}
                            <td class="${differs ? "differs" : null}"><span class="value">${page.local().value(field, own.values().get(field))}</span>@if(differs) <span class="soft">(differs)</span>@endif</td>
                        @endfor
                    </tr>
                @endfor
            `)
            @if(page.isEditor())
                <div class="bar">
                    @for(var own : one.candidates())<button class="primary" name="decide" value="adopt ${id} ${own.id().toString()}">Adopt our ${Table.showKey(own.liveKey())}</button>@endfor
                    <button name="decide" value="${ignored ? "review" : "ignore"} ${id}">${ignored ? "Review again" : "Ignore"}<span class="unseen"> ${key}</span></button>
                    !{var parts = page.form().has("key." + id) ? page.form().all("key." + id) : Table.keyParts(one.held().key());}
                    @for(int i = 0; i < Math.min(parts.size(), table.keyFields().size()); i++)
                        <div class="field"><label for="key.${id}.${i}">${table.keyFields().get(i).label()} for a new record</label><input id="key.${id}.${i}" name="key.${id}" value="${parts.get(i)}" autocomplete="off"></div>
                    @endfor
                    <button name="decide" value="create ${id}">Create as new<span class="unseen"> ${key}</span></button>
                </div>
            @endif
        </section>
    @endfor
</form>
