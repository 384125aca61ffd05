@import interco.web.Page
@import interco.base.Refusal
@param Page page
@param Refusal model
${model.detail()}
