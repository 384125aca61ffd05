@import java.util.List
@import interco.data.table.Field
@import interco.data.table.FieldType
@import interco.web.Option
@import interco.web.Page
@param Page page
@param Field field
@param String name
@param String label
@param String hint = null
@param boolean bare = false
!{var value = page.form().get(name);}
@if(field.type() == FieldType.CHOICE)
    @template.parts.select(page = page, name = name, label = label, options = Option.all(field.options(), option -> option, option -> option), blank = "", hint = hint, bare = bare)
@elseif(field.type() == FieldType.BOOLEAN)
    @template.parts.select(page = page, name = name, label = label, options = List.of(Option.of("true", "Yes"), Option.of("false", "No")), blank = "", hint = hint, bare = bare)
@else
    @template.parts.input(page = page, name = name, label = label, hint = hint, bare = bare,
        type = value.contains("\n") || value.contains("\r") || value.length() > 120 ? "lines" : field.type() == FieldType.DATE ? "date" : field.type() == FieldType.DATETIME && page.local().isKnown() && !value.matches(".*T.*[Z+-].*") ? "datetime-local" : "text")
@endif
