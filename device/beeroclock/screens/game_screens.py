"""What a game adds to the box. Each game has a module here, named after it, with a `SCREENS`."""

from collections.abc import Callable, Sequence
from importlib import import_module

from msgspec import Struct

from beeroclock.party.night import Party
from beeroclock.party.step import Step
from beeroclock.screens.scene import Emblem, Lights, Scene
from beeroclock.screens.screen import Action, Route
from beeroclock.screens.widgets import Item


class GameScreens(Struct, frozen=True, kw_only=True):
    emblem: Emblem
    tagline: str
    how_to_play: Sequence[str]
    ask: Callable[[Party], Action]  # for the awaited move
    tell: Callable[[Party], list[Scene]]  # of the move that was just answered
    lights: Callable[[Party, Step], Lights]  # for looking back at a move
    last_orders: Callable[[int], str]  # what the table must do to end with this much stock
    go_on: Callable[[Party], tuple[str, Action]] = lambda party: ("DICE: next", Route.NEXT)
    finale: Callable[[Party], list[Scene]] = lambda party: []  # after the move that ends it
    settle_up: Callable[[Party, Action], Action] = lambda party, ceremony: ceremony
    menu_items: Callable[[Party], list[Item]] = lambda party: []


def screens_of(game: str) -> GameScreens:
    screens: GameScreens = import_module(f"{__package__}.{game}").SCREENS
    return screens
