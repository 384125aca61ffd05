@import interco.web.Page
@param Page page
@template.layout.app(page = page, title = "Settings", section = "settings", content = @`
    <form method="post" action="${page.url("/settings")}" class="card narrow">
        @template.parts.csrf(page = page)
        @template.parts.input(page = page, name = "name", label = "Company name", hint = "Its code, in addresses and the API, stays " + page.company().code() + ".")
        <div><button class="primary">Save</button></div>
    </form>
    <form method="post" action="${page.url("/setup/preview")}" enctype="multipart/form-data" class="card narrow">
        <header><h2>Set-up as a file</h2><a class="button" href="${page.url("/setup/export")}">Download the set-up</a></header>
        <p>Tables, topics, subscriptions, connection points and flows, without records or secrets. Apply another company's file here: you see the difference first.</p>
        @template.parts.csrf(page = page)
        @template.parts.input(page = page, name = "file", label = "Set-up file", type = "file")
        <div><button>See what it would change</button></div>
    </form>
    @if(page.account().operator())
        <form method="post" action="${page.url("/subsidiaries")}" class="card narrow">
            <h2>Add a subsidiary like this one</h2>
            <p>It gets this company's set-up, and publishers in this environment give it the same groups, topics and filters.</p>
            @template.parts.csrf(page = page)
            @template.parts.input(page = page, name = "subsidiary", label = "Its name")
            <div><button>Create the subsidiary</button></div>
        </form>
        <section class="card narrow">
            <header><h2>Export the company</h2><a class="button" href="${page.url("/export")}">Download everything</a></header>
            <p>One ZIP with its set-up, people, records, history, documents and audit trail.</p>
        </section>
        @template.parts.danger(page = page, url = page.url("/delete"), label = "Delete this company", confirm = "Delete " + page.company().name() + " for good", content = @`
            <p>All that it has is deleted, and its links end. Other companies keep what they have received.</p>
            @template.parts.input(page = page, name = "confirm", label = "Type its code, " + page.company().code())
        `)
    @endif
`)
