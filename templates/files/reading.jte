@import interco.web.Page
@import interco.files.read.TabularFile
@import interco.web.files.UploadPages
@param Page page
@param UploadPages.Reading model
!{var grid = model.grid();}
!{var isPackage = model.survey() != null && model.survey().isPackage();}
@template.files.wizard(page = page, step = 1, staged = model.staged(), title = isPackage ? "Choose the package's sheets" : "Check how the file is read",
        lead = isPackage ? "This is a Business Central configuration package. Its sheets are imported together, each after those that it refers to." : "This is what was detected. Correct anything that is wrong.", content = @`
    <form class="stack" method="post" action="${page.path()}">
        @template.parts.csrf(page = page)
        @if(model.format() != TabularFile.Format.JSON || grid != null)
            <div class="card">
                @if(!model.sheets().isEmpty() && model.takesSeveralSheets())
                    @template.parts.choices(page = page, name = "sheet", label = "Sheets", type = "checkbox", options = model.sheets(), hint = "Each sheet goes to a table of its own.")
                @endif
                <div class="fields">
                    @if(!model.sheets().isEmpty() && !model.takesSeveralSheets())
                        @template.parts.select(page = page, name = "sheet", label = "Sheet", options = model.sheets(), blank = grid == null ? "Choose…" : null)
                    @endif
                    @if(model.format() != TabularFile.Format.XLSX)
                        @template.parts.select(page = page, name = "encoding", label = "Encoding", options = model.encodings())
                    @endif
                    @if(model.format() == TabularFile.Format.CSV)
                        @template.parts.select(page = page, name = "separator", label = "Separator", options = model.separators())
                    @endif
                    @if(grid != null && model.format() != TabularFile.Format.JSON && !isPackage)
                        @template.parts.select(page = page, name = "headerRow", label = "Header", options = model.headerRows())
                        @template.parts.input(page = page, name = "lastRow", label = "Last row", placeholder = "The end of the file", hint = "To leave out totals or notes below the table.")
                    @endif
                </div>
                @if(model.hasNulls())
                    @template.parts.tick(page = page, name = "nullAsEmpty", label = "Read NULL as empty", hint = "Some cells spell out NULL, as exports from databases do.")
                @endif
            </div>
        @endif
        @template.files.warnings(warnings = model.remarks())
        @if(grid != null && !grid.top().isEmpty())
            <h2>${page.local().count(grid.rows(), "row")} in ${page.local().count(grid.columns().size(), "column")}</h2>
            @template.parts.table(label = "The start of the file", style = "dense", heads = model.heads(), content = @`
                @for(var row : grid.top())
                    <tr class="${row.number() == grid.headerRow() ? "differs" : row.number() < grid.headerRow() || row.number() > grid.lastRow() ? "soft" : null}">
                        <th scope="row">@if(row.number() > 0)${row.number()}@endif @if(row.number() == grid.headerRow())Header@endif</th>
                        @for(int i = 0; i < model.heads().size() - 1; i++)<td>${i < row.cells().size() ? row.cells().get(i) : ""}</td>@endfor
                    </tr>
                @endfor
            `)
        @endif
        <div class="row">
            <button class="primary">Continue</button>
            <button name="stay" value="true">${isPackage ? "Preview" : "Read again"}</button>
            @if(model.takesSeveralSheets() && model.sheets().size() > 3)<button name="allSheets" value="true">Tick every sheet</button>@endif
        </div>
    </form>
`)
