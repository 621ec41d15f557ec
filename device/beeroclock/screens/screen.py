"""What a screen is, and what it can ask for in answer to a gesture."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct

from beeroclock.games.game import Move
from beeroclock.party.night import Party
from beeroclock.screens.scene import Scene


class Route(Enum):
    """Places that any screen can go without importing them."""

    NEXT = auto()  # whatever the party needs next
    RESULT = auto()  # the last move's
    SETUP = auto()
    MENU = auto()
    BACK = auto()  # out of the menu, to the screen under it
    OFF = auto()


class Screen(Struct, frozen=True, eq=False):
    """Never changes: a gesture gives the next screen."""

    def scene(self, party: Party) -> Scene:
        raise NotImplementedError

    def dice(self, party: Party) -> "Action":
        raise NotImplementedError

    def push(self, party: Party) -> "Action":
        return self.dice(party)

    def turn(self, party: Party, detents: int) -> "Action":
        return self


class Play(Struct, frozen=True):
    move: Move
    then: "Action" = Route.RESULT


class Change(Struct, frozen=True):
    party: Party
    then: "Action"


class CountEdges(Struct, frozen=True):
    """Ask how far the encoder has really turned since start, in quarter steps."""

    then: Callable[[int], "Action"]


Action: TypeAlias = Screen | Route | Play | Change | CountEdges | Callable[[Party], "Action"]
