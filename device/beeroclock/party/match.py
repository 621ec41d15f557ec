"""One game as a log that only grows. Undo, resume, export and replay are all this log."""

from collections.abc import Hashable, Mapping
from random import Random
from typing import Any

from msgspec import Struct

from beeroclock.errors import InputError
from beeroclock.games.checks import quoted, refusal, whole_number
from beeroclock.games.game import Move
from beeroclock.party.header import read_header
from beeroclock.party.step import Step


class _Fated(Struct, frozen=True):
    """An undone answer that has to be given again."""

    value: Any
    seat: int | None  # the player it names, who may since have been renamed or have left
    later: "_Fated | None"


_Fate = Mapping[Hashable, _Fated | None]  # by the game's `luck_key`


class Match(Struct, frozen=True, eq=False):
    now: Step
    fate: _Fate
    entry: Move | None = None  # the newest in the log
    earlier: "Match | None" = None
    length: int = 0

    @classmethod
    def begin(cls, header: Mapping[str, Any]) -> "Match":
        return cls(Step.first(read_header(header)), {})

    def __repr__(self) -> str:
        return f"<Match of {self.length} moves>"

    def log(self, since: int = 0) -> list["Match"]:
        """The game after each entry but the first `since`, oldest first."""
        entries, match = [], self
        while match.earlier and match.length > since:
            entries.append(match)
            match = match.earlier
        return entries[::-1]

    def record(self) -> dict[str, Any]:
        return {**self.now.header.fields, "moves": [match.entry for match in self.log()]}

    def play(self, move: object) -> "Match":
        """Raises InputError if the move is illegal."""
        if not isinstance(move, dict) or len(move) != 1:
            raise refusal("a move", move, 'one field, like {"pick": 4}')
        now, fate = self._undo(move["undo"]) if "undo" in move else self._advance(move)
        return Match(now, fate, move, self, self.length + 1)

    def fated_move(self) -> Move | None:
        """The answer that an undo has fixed for what is awaited now."""
        game, table = self.now.game, self.now.table
        fated = self.fate.get(game.luck_key)
        if not fated or not game.awaiting:
            return None
        if fated.seat is None:
            return {game.ANSWERS[game.awaiting]: fated.value}
        if fated.seat in game.options(self.now.house):
            return {game.ANSWERS[game.awaiting]: table.name(fated.seat)}
        return None

    def lucky_move(self, luck: Random) -> Move:
        return self.fated_move() or self.now.game.random_move(luck, self.now.house)

    def undo_move(self) -> Move | None:
        """Takes back the last thing that somebody did, with whatever the box added to it."""
        if not self.now.before:
            return None
        return {"undo": 2 if self.now.unasked and not self.now.origin else 1}

    def _advance(self, move: Move) -> tuple[Step, _Fate]:
        step = self.now.after(move)
        key = self.now.game.luck_key
        fated = self.fate.get(key)
        if not fated or step.origin or not step.answered:
            return step, self.fate
        if (wanted := self.fated_move()) and wanted != move:
            kind = step.kind
            raise refusal(kind, move[kind], f"{quoted(wanted[kind])}, as it was before the undo")
        return step, {**self.fate, key: fated.later}

    def _undo(self, value: object) -> tuple[Step, _Fate]:
        step, fate = self.now, dict(self.fate)
        for _ in range(whole_number("undo", value, 1, max(self.length, 1))):
            if not step.before:
                raise InputError(f"undo {value} goes back past the start of the game")
            if not step.origin and step.answered and (key := step.before.game.luck_key):
                answer = step.move[step.kind]
                seat = step.table.find("undo", answer).id if isinstance(answer, str) else None
                fate[key] = _Fated(answer, seat, fate.get(key))
            step = step.before
        return step, fate
