"""The first screens after power-on."""

from functools import partial

from beeroclock.party.night import Party
from beeroclock.screens import ending
from beeroclock.screens.scene import Scene
from beeroclock.screens.screen import Action, Route
from beeroclock.screens.widgets import Item, Notice, menu, paginate


def same_party(party: Party, ceremony_due: bool = False) -> Action:
    """The box has no clock, so it cannot tell a power cut from next week."""
    if party.match:
        step = party.now
        names = step.table.names(step.table.playing)
        carry_on = Item(f"Resume {step.game.NAME.title()}", Route.RESULT)
    elif party.results:
        names = list(party.results[-1].seated)
        then = ending.ceremony(party, party.results[-1]) if ceremony_due else Route.NEXT
        carry_on = Item("Yes, carry on", then)
    else:
        return Route.NEXT
    more = f" and {len(names) - 1} more" if names[1:] else ""
    again = partial(same_party, ceremony_due=ceremony_due)
    afresh = partial(ending.confirm_new_party, again) if party.match else ending.new_party
    items = [
        carry_on._replace(hint=names[0] + more),
        Item("New party", afresh, hint="forgets the last tally"),
    ]
    return menu("Same party?", items)


def warning(words: str, then: Action) -> Action:
    """Something that the builder or the host should know."""
    for page in reversed(paginate([words])):
        then = Notice(Scene("Heads up", page, aside="DICE: OK"), then)
    return then
