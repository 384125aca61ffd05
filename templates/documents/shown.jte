@import interco.document.DocumentHandling
@param DocumentHandling.Shown shown
<input type="hidden" name="count" value="${shown.count()}">
<input type="hidden" name="last" value="${shown.last()}">
<input type="hidden" name="tag" value="${shown.tag()}">
