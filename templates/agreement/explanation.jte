@import interco.agreement.closing.Closing
@import interco.web.Page
@param Page page
@param Closing.Explanation explanation
<span class="value">${explanation.text()}</span><small>${explanation.author()}, @template.parts.time(page = page, at = explanation.at(), exact = true)</small>
