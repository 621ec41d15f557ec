"""Who sits where. A seat's id never changes; its name is only a label."""

import unicodedata
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from beeroclock.errors import InputError
from beeroclock.games.checks import quoted

FEWEST_PLAYERS = 2
MOST_PLAYERS = 12

Presence = Literal["playing", "sitting-out", "left"]


class Seat(Struct, frozen=True):
    id: int
    name: str
    presence: Presence = "playing"
    soft: bool = False  # on soft drinks


class Table:
    """Everybody who has had a seat in this game, clockwise."""

    def __init__(self, seats: Iterable[Seat]) -> None:
        self.seats = tuple(seats)
        self.playing = tuple(seat.id for seat in self.seats if seat.presence == "playing")
        self.present = tuple(seat.id for seat in self.seats if seat.presence != "left")
        self._by_id = {seat.id: seat for seat in self.seats}
        self._by_name = {_spelling(seat.name): seat for seat in self.seats}

    def __getitem__(self, seat: int) -> Seat:
        return self._by_id[seat]

    def name(self, seat: int) -> str:
        return self._by_id[seat].name

    def names(self, seats: Iterable[int]) -> list[str]:
        """In seat order."""
        wanted = set(seats)
        return [seat.name for seat in self.seats if seat.id in wanted]

    def has(self, name: str) -> bool:
        return _spelling(name) in self._by_name

    def find(self, field: str, name: object) -> Seat:
        if not isinstance(name, str) or not self.has(name):
            raise InputError(f"{field} names {quoted(name)}, who is not a player")
        return self._by_name[_spelling(name)]

    def others(self, seat: int) -> tuple[int, ...]:
        """Everybody else who is playing, starting on this seat's left."""
        place = self.seats.index(self._by_id[seat])
        circle = self.seats[place + 1 :] + self.seats[:place]
        return tuple(other.id for other in circle if other.presence == "playing")

    def after(self, seat: int) -> int:
        """Who plays next: the same seat again if it is alone."""
        return (*self.others(seat), seat)[0]

    def with_seat(self, changed: Seat) -> "Table":
        return Table(changed if seat.id == changed.id else seat for seat in self.seats)


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip()
