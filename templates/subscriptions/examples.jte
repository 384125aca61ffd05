@import interco.intake.apply.ForecastCounts
@import java.util.Comparator
@import java.util.List
@import java.util.Map
@import java.util.Objects
@import interco.base.Text
@param List<ForecastCounts.Example> examples
@param Map<ForecastCounts.Kind, String> names
@if(!examples.isEmpty())
    <h2>Examples</h2>
    @template.parts.table(label = "Examples", heads = List.of("Record", "What", "Details"), content = @`
        @for(var example : examples.stream().sorted(Comparator.comparing(ForecastCounts.Example::kind).reversed()).toList())
            <tr>
                <th scope="row" class="tight">${example.table()} ${String.join(" · ", example.key())}</th>
                <td>@template.parts.tag(tone = switch (example.kind()) { case CREATE -> "good"; case UPDATE -> "busy"; case HOLD -> "warn"; case WITHDRAW -> "bad"; }, text = names.get(example.kind()))</td>
                <td>
                    ${example.detail()}
                    @if(example.kind() == ForecastCounts.Kind.CREATE)
                        <span class="soft">${Text.some(example.differences().stream().map(difference -> difference.to()).filter(value -> !example.key().contains(value)).limit(5).toList())}</span>
                    @elseif(!example.differences().isEmpty())
                        <ul class="changes">@for(var one : example.differences())@template.parts.change(label = one.field(), from = Objects.toString(one.from(), ""), to = Objects.toString(one.to(), ""))@endfor</ul>
                    @endif
                </td>
            </tr>
        @endfor
    `)
@endif
