"""Which LED points at which seat, if people sit evenly round the box."""

from collections.abc import Iterable

from msgspec.structs import replace

from beeroclock.games.table import Table
from beeroclock.party.night import Party
from beeroclock.screens.scene import Scene, Seats


def o_clocks(seats: int, aim: int) -> tuple[int, ...]:
    return tuple((aim + (seat * 12 + seats // 2) // seats - 1) % 12 + 1 for seat in range(seats))


def pointing(party: Party, seats: int, at: int | None = None) -> Seats:
    """Before there is a table: this many seats, and perhaps one of them."""
    spots = o_clocks(seats, party.memory.aim)
    return Seats(spots, pointed=() if at is None else (spots[at],), aim=party.memory.aim)


def seat_map(
    party: Party, table: Table, pointed: Iterable[int] = (), drinking: Iterable[int] = ()
) -> Seats:
    spots = dict(zip(table.present, o_clocks(len(table.present), party.memory.aim), strict=True))

    def lit(seats: Iterable[int]) -> tuple[int, ...]:
        return tuple(spots[seat] for seat in seats if seat in spots)

    return Seats(lit(table.playing), lit(drinking), lit(pointed), party.memory.aim)


def aimed(scene: Scene, aim: int) -> Scene:
    """A screen that was waiting under the menu turns with the seat lights."""
    seats = scene.lights
    if not isinstance(seats, Seats) or seats.aim is None or seats.aim == aim:
        return scene
    taken, drinking, pointed = (
        tuple((spot + aim - seats.aim - 1) % 12 + 1 for spot in spots)
        for spots in (seats.taken, seats.drinking, seats.pointed)
    )
    return replace(scene, lights=Seats(taken, drinking, pointed, aim))
