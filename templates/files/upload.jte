@import java.util.List
@import interco.web.Page
@import interco.web.files.UploadPages
@import interco.web.files.Wording
@param Page page
@param UploadPages.Upload model
@template.files.wizard(page = page, step = 0, title = "Import a file", lead = "Nothing changes until you have reviewed what the file would do.", content = @`
    <form class="card narrow" method="post" action="${page.url("/imports")}" enctype="multipart/form-data">
        @template.parts.csrf(page = page)
        @template.parts.input(page = page, name = "file", label = "File", type = "file", hint = "An Excel workbook (.xlsx), a Business Central configuration package, CSV, TSV, JSON or JSON Lines. Up to 250 MB.")
        @template.parts.select(page = page, name = "table", label = "Into", options = model.tables())
        <div class="row"><button class="primary">Upload</button></div>
    </form>
    @if(!model.recent().isEmpty())
        <h2>Imports of the last three days</h2>
        @template.parts.table(label = "Recent imports", heads = List.of("File", "Status", "By", "Uploaded"), content = @`
            @for(var recent : model.recent())
                <tr>
                    <th scope="row"><a href="${page.url("/imports/" + recent.id())}">${recent.filename() == null || recent.filename().isBlank() ? "Unnamed file" : recent.filename()}</a></th>
                    <td>@template.parts.tag(tone = Wording.tone(recent.state()), text = Wording.state(recent.state()))</td>
                    <td>${recent.author()}</td>
                    <td>@template.parts.time(page = page, at = recent.createdAt())</td>
                </tr>
            @endfor
        `)
    @endif
`)
