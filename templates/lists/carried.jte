@import interco.web.lists.ListQuery
@param ListQuery query
@for(var one : query.parameters().entrySet())<input type="hidden" name="${one.getKey()}" value="${one.getValue()}">@endfor
