"""A game that has been chosen but not dealt."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from beeroclock.games import GAMES
from beeroclock.party.header import FORMAT


class Plan(Struct, frozen=True):
    game: str
    players: int
    strength: str = "classic"
    rules: tuple[tuple[str, str | int], ...] = ()  # only those that are not the default

    def header(
        self,
        names: Sequence[str],
        luck: Random,
        soft: Sequence[str] = (),
        sitting_out: Sequence[str] = (),
        carried: Mapping[str, float] | None = None,
    ) -> dict[str, Any]:
        game = GAMES[self.game]
        gentle = self.strength != "classic"
        optional = {
            "rules": dict(self.rules),
            "strength": gentle and msgspec.to_builtins(game.tuned(self.strength, self.players)),
            "soft": [name for name in names if name in soft],
            "sitting_out": list(sitting_out),
            "carried": carried,
        }
        return {
            "format": FORMAT,
            "game": self.game,
            "players": list(names),
            **{field: value for field, value in optional.items() if value},
            **game.deal(luck),
        }
