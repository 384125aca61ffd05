@import interco.document.Documents
@param Documents.Shown shown
<input type="hidden" name="count" value="${shown.count()}">
<input type="hidden" name="last" value="${shown.last()}">
<input type="hidden" name="tag" value="${shown.tag()}">
