@import gg.jte.Content
@param Content content
@param boolean open = false
<details class="advanced" open="${open}">
    <summary>Advanced</summary>
    <div class="stack">${content}</div>
</details>
