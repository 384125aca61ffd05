@import gg.jte.Content
@import java.util.List
@param String label
@param List<String> heads
@param String style = null
@param Content content
<%-- A head that starts with # is of numbers, and one that starts with _ is for screen readers only. --%>
<%-- With the style "stacked", a phone shows each row as a block: a cell of the class "lead" first, and a cell's data-label before it. --%>
<div class="scroll" role="group" aria-label="${label}" tabindex="0">
    <table class="${style}">
        <thead><tr>
            @for(var head : heads)
                <th scope="col" class="${head.startsWith("#") ? "number" : null}"><span class="${head.startsWith("_") ? "unseen" : null}">${head.replaceFirst("^[#_]", "")}</span></th>
            @endfor
        </tr></thead>
        <tbody>${content}</tbody>
    </table>
</div>
