@import interco.party.Party
@param Party party
@template.parts.tag(tone = !party.linked() ? "idle" : party.failing() ? "bad" : "good", text = !party.linked() ? "Ended" : party.failing() ? "Not answering" : party.canBeCalled() ? "Linked" : "Linked one way")
