@import java.util.List
@import interco.web.Option
@param List<Option> model
@for(var option : model)<option value="${option.value()}">${option.label()}</option>@endfor
