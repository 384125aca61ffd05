@param String tone
@param String text
<span class="tag ${tone}">${text}</span>
