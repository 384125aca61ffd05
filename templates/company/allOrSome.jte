@import java.util.List
@import interco.access.Company
@import interco.web.Option
@import interco.web.Page
@param Page page
@param List<Company> companies
@param List<Option> options
@for(var company : companies)<input type="hidden" name="shown" value="${company.code()}">@endfor
<div class="all">@template.parts.tick(page = page, name = "all", label = companies.size() == 1 ? "In " + companies.get(0).name() : "In all " + companies.size() + " companies")</div>
<div class="unless-all">@template.parts.choices(page = page, name = "companies", label = "Or only in these", type = "checkbox", options = options)</div>
