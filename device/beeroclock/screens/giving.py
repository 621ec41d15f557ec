"""Handing sips out: to one player, evenly among several, or in any shares."""

from msgspec.structs import replace

from beeroclock.games.clock import even_split, share_for
from beeroclock.party.night import Party
from beeroclock.party.step import Step
from beeroclock.screens.scene import Choices, Row, Scene
from beeroclock.screens.screen import Action, Play, Screen
from beeroclock.screens.seat_map import seat_map
from beeroclock.screens.widgets import dial
from beeroclock.wording import counted


class Giving(Screen, frozen=True):
    """A push ticks a name. DICE gives the shares that are shown."""

    sips: int
    takers: tuple[int, ...]
    ticked: frozenset[int] = frozenset()
    cursor: int = 0

    @property
    def _on_uneven(self) -> bool:
        return self.cursor == len(self.takers)

    @property
    def _rows(self) -> int:
        return len(self.takers) + (1 < len(self.ticked) < self.sips)

    def _shares(self) -> dict[int, int]:
        seats = [seat for seat in self.takers if seat in self.ticked] or [self.takers[self.cursor]]
        return dict(zip(seats, even_split(self.sips, len(seats)), strict=True))

    def scene(self, party: Party) -> Scene:
        step, shares = party.now, self._shares()
        rows = [
            Row(step.table.name(seat), _share(step, seat, shares.get(seat)), seat in self.ticked)
            for seat in self.takers
        ]
        rows += [Row("Uneven shares...")] * (self._rows - len(rows))
        for seat in step.table.others(step.game.turn):  # out of the knob's reach, but explained
            if seat not in self.takers:
                excuse = "shielded" if seat in step.house.shielded else "frozen"
                rows.append(Row(step.table.name(seat), excuse))
        pointed = self.takers[self.cursor : self.cursor + 1]
        return Scene(
            f"Give {counted(self.sips, 'sip')}",
            Choices(tuple(rows), self.cursor),
            "DICE or push: set shares" if self._on_uneven else "push: share   DICE: give",
            step.table.name(step.game.turn),
            lights=seat_map(party, step.table, pointed, self.ticked),
        )

    def turn(self, party: Party, detents: int) -> Action:
        return replace(self, cursor=(self.cursor + detents) % self._rows)

    def push(self, party: Party) -> Action:
        if self._on_uneven:
            return self.dice(party)
        ticked = self.ticked ^ {self.takers[self.cursor]}
        return replace(self, ticked=ticked) if len(ticked) <= self.sips else self

    def dice(self, party: Party) -> Action:
        if self._on_uneven:
            return _uneven(party, self.sips, list(self._shares()), {})
        return _give(party, self._shares())


def _share(step: Step, seat: int, sips: int | None) -> str:
    """With what the mercy rule would leave of it, so that the giver can spread it wider."""
    if sips is None:
        return ""
    left = step.house.ease(share_for(seat, sips, step.game.turn)).amount
    return str(sips) if left == sips else f"{sips} → {left}"


def _give(party: Party, shares: dict[int, int]) -> Action:
    return Play({"give": {party.now.table.name(seat): sips for seat, sips in shares.items()}})


def _uneven(party: Party, sips: int, waiting: list[int], settled: dict[int, int]) -> Action:
    """Each share starts from an even one, and the last player gets what is left."""
    seat, *rest = waiting
    if not rest:
        return _give(party, {**settled, seat: sips})
    table = party.now.table
    return dial(
        table.name(seat),
        "GETS",
        range(1, sips - len(rest) + 1),
        even_split(sips, len(waiting))[0],
        lambda share: _uneven(party, sips - share, rest, {**settled, seat: share}),
        detail=lambda share: f"of {counted(sips, 'sip')}",
        lights=lambda share: seat_map(party, table, [seat], settled),
    )
