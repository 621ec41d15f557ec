"""Why? The arithmetic and the rule behind each move, newest first."""

from functools import lru_cache

from msgspec.structs import replace

from beeroclock.party.night import Party
from beeroclock.party.step import Step
from beeroclock.party.telling import arithmetic, reasons
from beeroclock.screens.game_screens import screens_of
from beeroclock.screens.scene import Prose, Scene
from beeroclock.screens.screen import Action, Route, Screen
from beeroclock.screens.widgets import paginate


@lru_cache(maxsize=8)
def _pages(step: Step) -> list[Prose]:
    """A move that the box made unasked is told together with its cause."""
    told = [step.start, step] if step.unasked else [step]
    paragraphs = [told[0].report.headline]
    paragraphs += [sentence for each in told for sentence in arithmetic(each)]
    return paginate([*paragraphs, *reasons(told[0])])


def _earlier(step: Step) -> Step | None:
    before = step.cause.start
    return before if before.before else None


class Why(Screen, frozen=True):
    """Whichever way the knob is turned first is the way back in time."""

    step: Step
    page: int = 0
    later: "Why | None" = None
    moves_back: int = 0
    backwards: int = 0

    def scene(self, party: Party) -> Scene:
        pages = _pages(self.step)
        title = f"Why? {self.moves_back} back" if self.moves_back else "Why?"
        onward = "turn: more" if self.page + 1 < len(pages) else "turn: earlier"
        lights = screens_of(self.step.game.NAME).lights(party, self.step.cause)
        aside = onward if self._onward() else "the start"
        return Scene(title, pages[self.page], aside=aside, lights=lights)

    def dice(self, party: Party) -> Action:
        return Route.BACK

    def turn(self, party: Party, detents: int) -> Action:
        way = 1 if detents > 0 else -1
        why = self
        for _ in range(abs(detents)):
            backwards = why.backwards or way
            if way != backwards:
                why = why.later or why
            elif onward := why._onward():
                why = replace(onward, later=why, backwards=backwards)
        return why

    def _onward(self) -> "Why | None":
        if self.page + 1 < len(_pages(self.step)):
            return replace(self, page=self.page + 1)
        earlier = _earlier(self.step)
        return Why(earlier, moves_back=self.moves_back + 1) if earlier else None
