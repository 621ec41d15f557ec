"""Where the box is, and where each gesture takes it."""

from msgspec import Struct
from msgspec.structs import replace

from beeroclock.party.night import Party
from beeroclock.party.results import result_of
from beeroclock.party.seating import CHANGES
from beeroclock.screens import box_menu, ending, setup
from beeroclock.screens.game_screens import screens_of
from beeroclock.screens.main_menu import main_menu
from beeroclock.screens.results import last_result
from beeroclock.screens.scene import Scene
from beeroclock.screens.screen import Action, Change, CountEdges, Play, Route, Screen
from beeroclock.screens.seat_map import aimed
from beeroclock.screens.widgets import Outcome
from beeroclock.signals import Gesture


class Place(Struct, frozen=True, eq=False):
    """All of the box's state. Going back to the last good state is keeping the old Place."""

    party: Party
    screen: Screen
    under: Screen | None = None  # while the menu is open
    arrived: bool = True  # just now, rather than by turning or by closing the menu
    untold: Screen | None = None  # a result that a change to the table interrupted

    @classmethod
    def at(cls, party: Party, action: Action) -> "Place":
        return cls(party, Screen()).follow(action, 0)

    @property
    def scene(self) -> Scene:
        return aimed(self.screen.scene(self.party), self.party.memory.aim)

    @property
    def switching_off(self) -> bool:
        return self.screen is box_menu.SWITCHING_OFF

    def respond(self, gesture: Gesture, quarter_steps: int) -> "Place":
        if gesture.kind == "turn":
            action = self.screen.turn(self.party, gesture.detents)
            return replace(self.follow(action, quarter_steps), arrived=action is Route.NEXT)
        if gesture.kind == "hold":
            action = Route.BACK if self.under else Route.MENU
        elif gesture.kind == "push":
            action = self.screen.push(self.party)
        else:
            action = self.screen.dice(self.party)
        return self.follow(action, quarter_steps)

    def follow(self, action: Action, quarter_steps: int) -> "Place":
        place = self
        while not isinstance(action, Screen):
            if action is Route.BACK and place.under:
                return replace(place, screen=place.under, under=None, arrived=False)
            if action is Route.NEXT and place.untold:
                return Place(place.party, place.untold, arrived=False)
            place, action = place._step(action, quarter_steps)
        return replace(place, screen=action, arrived=action is not self.screen)

    def _step(self, action: Action, quarter_steps: int) -> tuple["Place", Action]:
        match action:
            case Play():
                return self._played(action), action.then
            case Change():
                untold = self.untold if action.party.match else None
                return replace(self, party=action.party, untold=untold), action.then
            case CountEdges():
                return self, action.then(quarter_steps)
            case Route.MENU:
                return replace(self, under=self.under or self.screen), main_menu
            case Route.SETUP:
                return replace(self, under=None), setup.choose_game
            case Route.OFF:
                return self, box_menu.SWITCHING_OFF
            case Route.RESULT:
                return replace(self, under=None), last_result
            case Route():
                return replace(self, under=None), _next
        assert callable(action)
        return self, action(self.party)

    def _played(self, play: Play) -> "Place":
        """The screen under the menu is out of date now, unless it has more of a result to tell."""
        under, untold = self.under, self.untold
        if isinstance(under, Outcome) and isinstance(under.then, Outcome):
            untold = untold or under
        keeps = play.move.keys() <= CHANGES.keys() | {"pour"}
        party = self.party.play(play.move)
        return replace(self, party=party, under=None, untold=untold if keeps else None)


def _next(party: Party) -> Action:
    if not party.match:
        return ending.what_next if party.results else setup.choose_game
    screens = screens_of(party.now.game.NAME)
    if party.now.game.awaiting:
        return screens.ask
    return screens.settle_up(party, ending.ceremony(party, result_of(party.now)))
