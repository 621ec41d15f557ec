"""Moves that change the table: joining, sitting out, coming back, leaving, names, soft drinks."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from beeroclock.errors import InputError
from beeroclock.games.checks import mapping, quoted, refusal
from beeroclock.games.table import MOST_PLAYERS, Presence, Seat, Table
from beeroclock.party.header import read_name

MOST_SEATS = 36  # in one game, counting those who have left


class Change(NamedTuple):
    table: Table
    seat: int
    was: Presence | None
    headline: str


def can_join(table: Table) -> bool:
    return len(table.present) < MOST_PLAYERS and len(table.seats) < MOST_SEATS


def can_return(table: Table, seat: Seat) -> bool:
    """Whoever sits out keeps their seat; whoever has left needs a free one."""
    room = len(table.present) < MOST_PLAYERS
    return seat.presence == "sitting-out" or (seat.presence == "left" and room)


def can_go(table: Table, seat: int) -> bool:
    """Somebody has to stay and play."""
    return table.playing != (seat,)


def _join(table: Table, value: object) -> Change:
    example = '{"name": "Dee", "after": "Ana"}'
    fields = mapping("join", value, example)
    if set(fields) != {"name", "after"}:
        raise refusal("join", value, f"like {example}")
    newcomer = Seat(len(table.seats), read_name("join", fields["name"], table))
    neighbour = table.find("join: after", fields["after"])
    if not can_join(table):
        raise InputError(f"join: the table has no room for {quoted(newcomer.name)}")
    place = table.seats.index(neighbour) + 1
    joined = Table([*table.seats[:place], newcomer, *table.seats[place:]])
    return Change(joined, newcomer.id, None, f"{newcomer.name} joins, after {neighbour.name}.")


def _presence(kind: str, presence: Presence, does: str) -> Callable[[Table, object], Change]:
    def change(table: Table, name: object) -> Change:
        seat = table.find(kind, name)
        if seat.presence == presence or (seat.presence == "left" and presence != "playing"):
            state = "has left" if seat.presence == "left" else f"is {seat.presence} already"
            raise InputError(f"{kind} names {quoted(name)}, who {state}")
        if not can_go(table, seat.id):
            raise InputError(f"{kind} names {quoted(name)}, the only one still playing")
        if presence == "playing" and not can_return(table, seat):
            raise InputError(f"{kind}: the table has no room for {quoted(name)}")
        changed = table.with_seat(replace(seat, presence=presence))
        return Change(changed, seat.id, seat.presence, f"{seat.name} {does}.")

    return change


def _soft(table: Table, value: object) -> Change:
    seat, soft = _one_seat("soft", table, value, '{"Ana": true}')
    if not isinstance(soft, bool):
        raise refusal(f"soft: {seat.name}", soft, "true or false")
    headline = f"{seat.name} is {'on' if soft else 'off'} soft drinks."
    return Change(table.with_seat(replace(seat, soft=soft)), seat.id, seat.presence, headline)


def _rename(table: Table, value: object) -> Change:
    seat, wanted = _one_seat("rename", table, value, '{"FOX": "Ana"}')
    name = read_name("rename", wanted, table)
    renamed = table.with_seat(replace(seat, name=name))
    return Change(renamed, seat.id, seat.presence, f"{seat.name} is now {name}.")


def _one_seat(kind: str, table: Table, value: object, example: str) -> tuple[Seat, object]:
    entries = list(mapping(kind, value, example).items())
    if len(entries) != 1:
        raise refusal(kind, value, f"like {example}")
    seat = table.find(kind, entries[0][0])
    if seat.presence == "left":
        raise InputError(f"{kind} names {quoted(seat.name)}, who has left")
    return seat, entries[0][1]


CHANGES: dict[str, Callable[[Table, object], Change]] = {
    "join": _join,
    "sit_out": _presence("sit_out", "sitting-out", "sits out"),
    "back": _presence("back", "playing", "is back"),
    "leave": _presence("leave", "left", "leaves"),
    "soft": _soft,
    "rename": _rename,
}
