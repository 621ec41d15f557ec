"""Real cans overrule the box: Blackout's corrections."""

from functools import partial

from beeroclock.games.blackout import MOST_CANS, Blackout
from beeroclock.games.cans import Cans
from beeroclock.party.night import Party
from beeroclock.screens.screen import Action, Play, Route
from beeroclock.screens.seat_map import seat_map
from beeroclock.screens.widgets import Item, dial, menu
from beeroclock.wording import counted


def _cans(party: Party) -> Cans:
    assert isinstance(party.now.game, Blackout)
    return party.now.game.cans


def menu_items(party: Party) -> list[Item]:
    if not party.now.game.awaiting:
        return []
    return [Item("Fix the cans", _corrections, hint="when real cans differ")]


def _corrections(party: Party) -> Action:
    left = _cans(party).left
    recount = dial(
        "Count the table", "CANS", range(1, MOST_CANS + 1), left,
        lambda cans: Play({"cans_left": cans}), detail=lambda cans: "still unopened",
    )  # fmt: skip
    items = [
        Item("Cans left", recount, str(left)),
        Item("A player's can", _whose_can),
        Item("The last can is open", Play({"cans_left": 0}), hint="this ends the game"),
        Item("Back", Route.BACK),
    ]
    return menu("Fix the cans", items)


def _whose_can(party: Party) -> Action:
    table, cans = party.now.table, _cans(party)

    def level(seat: int) -> Action:
        name = table.name(seat)
        return dial(
            f"{name}'s can", "GULPS", range(cans.size + 1), cans.hand(seat).in_can,
            lambda gulps: Play({"in_can": {name: gulps}}),
            detail=lambda gulps: f"left of {cans.size}" if gulps else "none open",
        )  # fmt: skip

    items = [
        Item(
            table.name(seat),
            level(seat),
            counted(cans.hand(seat).in_can, "gulp"),
            lights=seat_map(party, table, [seat]),
        )
        for seat in table.present
    ]
    return menu("Whose can?", [*items, Item("Back", Route.BACK)])


def count_empties(party: Party, ceremony: Action) -> Action:
    table, cans = party.now.table, _cans(party)

    def recount(name: str, empties: int, party: Party) -> Action:
        def counted_as(real: int) -> Action:
            return Route.NEXT if real == empties else Play({"empties": {name: real}}, Route.NEXT)

        return dial(name, "EMPTY", range(100), empties, counted_as, detail=lambda _: "real cans")

    items = [Item("All correct", ceremony, hint="or turn to a wrong count")]
    for seat in table.seats:
        empties, lights = cans.hand(seat.id).empties, seat_map(party, table, [seat.id])
        items.append(
            Item(seat.name, partial(recount, seat.name, empties), str(empties), lights=lights)
        )
    return menu("Count real empties", items, lights=seat_map(party, table))
