@import interco.access.Accounts
@import interco.web.Page
@param Page page
@param String label = "Password"
@template.parts.input(page = page, name = "password", label = label, type = "password", autocomplete = "new-password", hint = "At least " + Accounts.SHORTEST_PASSWORD + " characters.")
