@import interco.data.table.Table
@import interco.web.Page
@import interco.web.lists.TreePage
@param Page page
@param TreePage.Tree tree
@param TreePage.Node parent
@param int from = 0
<ul class="tree">
    @for(var node : parent.shown())
        <li>
            <a href="${page.url("/tables/" + tree.query().table().code() + "/records/" + node.id())}">${Table.showKey(node.key())}</a> ${node.caption()}
            @if(node.children() > 0)
                <details open>
                    <summary><span class="unseen">${page.local().number(node.children())} under ${Table.showKey(node.key())}</span></summary>
                    @template.lists.branch(page = page, tree = tree, parent = node)
                </details>
            @endif
        </li>
    @endfor
    !{var shown = from + parent.shown().size();}
    @if(shown < parent.children())
        <li><a href="${page.with("under", parent.id().toString(), "from", Integer.toString(shown))}">Show ${page.local().number(parent.children() - shown)}${shown > 0 ? " more" : ""}</a></li>
    @endif
</ul>
