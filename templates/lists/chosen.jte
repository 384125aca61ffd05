@import interco.base.Text
@import interco.web.Page
@import interco.web.lists.BulkPages
@param Page page
@param BulkPages.Choice choice
!{var query = choice.query();}
@if(choice.ids() != null)The records that you ticked.
@elseif(query.filter().isEmpty() && query.text().isEmpty())Every record of ${query.table().name()}.
@else All where@if(!query.text().isEmpty()) the search finds ${Text.quote(query.text())}${query.filter().isEmpty() ? "" : ", and"}@endif ${String.join(", and ", query.filter().keySet().stream().map(code -> query.words(page.local(), code)).toList())}.
@endif
