"""People coming and going, between any two turns."""

from collections.abc import Callable, Sequence
from functools import partial

from beeroclock.games.table import Seat
from beeroclock.party import seating
from beeroclock.party.night import Party
from beeroclock.screens.naming import ask_name
from beeroclock.screens.results import last_result
from beeroclock.screens.scene import Poster, Scene
from beeroclock.screens.screen import Action, Play, Route
from beeroclock.screens.seat_map import pointing, seat_map
from beeroclock.screens.widgets import Item, Notice, menu


def menu_items(party: Party) -> list[Item]:
    table = party.now.table
    present = [table[seat] for seat in table.present]
    away = [seat for seat in table.seats if seating.can_return(table, seat)]
    goers = [seat for seat in present if seating.can_go(table, seat.id)]
    players = [seat for seat in goers if seat.presence == "playing"]
    changes: list[tuple[str, str, list[Seat], Callable[[Seat], Action]]] = [
        ("Come back", "Who is back?", away, lambda seat: Play({"back": seat.name})),
        ("Sit out", "Who sits out?", players, lambda seat: Play({"sit_out": seat.name})),
        ("Soft drinks", "Who switches?", present, lambda s: Play({"soft": {s.name: not s.soft}})),
        ("Leave", "Who is leaving?", goers, lambda seat: Play({"leave": seat.name})),
    ]
    items = (
        Item(label, partial(_who, ask, seats, act)) for label, ask, seats, act in changes if seats
    )
    return [Item("Join", _join), *items]


def _who(title: str, seats: Sequence[Seat], act: Callable[[Seat], Action], party: Party) -> Action:
    table = party.now.table
    items = [
        Item(seat.name, act(seat), "soft" * seat.soft, lights=seat_map(party, table, [seat.id]))
        for seat in seats
    ]
    return menu(title, [*items, Item("Nobody", Route.BACK)], lights=seat_map(party, table))


def _join(party: Party) -> Action:
    table = party.now.table
    if not seating.can_join(table):
        return Notice(
            Scene("Sorry", Poster("TABLE\nIS FULL", "share a seat?", "seat"), "DICE: back"),
            Route.BACK,
        )
    taken = [seat.name for seat in table.seats]
    name = party.spare_name(taken)
    items = [
        Item(
            f"After {table.name(seat)}",
            Play({"join": {"name": name, "after": table.name(seat)}}, _welcome),
            hint=f"before {table.name(table.present[(place + 1) % len(table.present)])}",
            lights=pointing(party, len(table.present) + 1, place + 1),
        )
        for place, seat in enumerate(table.present)
    ]
    return menu("Sitting where?", [*items, Item("Back", Route.BACK)])


def _welcome(party: Party) -> Action:
    """The join is told first, since it may call for cans; then the newcomer has a roll call."""
    return last_result(party, partial(_rename, len(party.now.table.seats) - 1, Route.NEXT, None))


def roll_call(place: int, party: Party) -> Action:
    present = party.now.table.present
    if place == len(present):
        return Route.NEXT
    return _rename(present[place], partial(roll_call, place + 1), Route.NEXT, party)


def _rename(seat: int, then: Action, skip: Action | None, party: Party) -> Action:
    table = party.now.table
    old = table.name(seat)
    return ask_name(
        party,
        old,
        [other.name for other in table.seats if other.id != seat],
        seat_map(party, table, [seat]),
        lambda name: then if name == old else Play({"rename": {old: name}}, then),
        skip=skip,
    )
