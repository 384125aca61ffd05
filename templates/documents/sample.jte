@import interco.web.Page
@import interco.web.documents.SampleDocument
@param Page page
@param SampleDocument sample
@param String purpose
<section class="card">
    <h2>Pick from a document</h2>
    @if(!sample.recent().isEmpty())
        @template.parts.select(page = page, name = "sampleOf", label = "One that has come", options = sample.recent(), blank = "None")
    @endif
    <details open="${sample.recent().isEmpty() || page.form().given("sample") != null}">
        <summary>${sample.recent().isEmpty() ? "A sample" : "Or a sample"}</summary>
        @template.parts.input(page = page, name = "sample", label = "Paste a document", type = "lines")
    </details>
    <div><button name="step" value="show">Show its values</button></div>
    @if(!sample.outline().isEmpty())
        <p class="soft">${purpose} What repeats is shown once.</p>
        <ul class="outline" aria-label="The document's values">
            @for(var line : sample.outline())
                <li><span>${"  ".repeat(line.depth()) + line.name()}</span>@if(!line.value().isEmpty()) <button class="quiet" name="pick" value="${line.path()}" title="${line.path()}">${line.value()}<span class="unseen"> in ${line.name()}</span></button>@endif</li>
            @endfor
        </ul>
    @elseif(sample.body() != null)
        <p class="soft">It is neither XML nor JSON, so it has no paths.</p>
    @endif
</section>
