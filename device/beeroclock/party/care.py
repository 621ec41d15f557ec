"""Between an order and its booking: strength, mercy, shields and passes."""

import math
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from beeroclock.games.game import Game, Strength
from beeroclock.games.table import Table
from beeroclock.games.verdicts import Easing, Rule, Verdict

CLASSIC_LEAD = 2.0  # standard drinks ahead at which Classic shows, but does not shield, a player

NO_CHUGGING = Rule("At this strength a can to chug becomes gulps.", house=True)

Waivers = frozenset[tuple[int, bool]]  # seat, and whether it is the closing order that is waived


def far_ahead(table: Table, tonight: Mapping[int, float], lead: float) -> frozenset[int]:
    """Who is `lead` standard drinks past the middle of the other drinkers at the table."""
    drinkers = {seat: tonight[seat] for seat in table.playing if not table[seat].soft}
    ahead = set()
    for seat, drinks in drinkers.items():
        if drinks >= lead:
            rest = sorted(other for place, other in drinkers.items() if place != seat) or [0.0]
            middle = (rest[len(rest) // 2] + rest[(len(rest) - 1) // 2]) / 2
            if drinks - middle >= lead:
                ahead.add(seat)
    return frozenset(ahead)


class Care(Struct, frozen=True):
    """The house, as the rules see it for one move."""

    table: Table
    game: Game
    strength: Strength
    shielded: frozenset[int]
    waivers: Waivers = frozenset()

    def ease(self, order: Verdict) -> Verdict:
        verdict = self._softened(order) if self.strength.gentle else order
        if verdict.act == "give":
            return verdict
        if verdict.giver is not None and verdict.seat in self.shielded:
            verdict = _cut(verdict, 0, "shield")
        if self.strength.most_per_turn and verdict.act == "drink":
            verdict = _cut(verdict, self.strength.most_per_turn, "mercy")
        if self.strength.most_per_game and verdict.strength:
            room = self.strength.most_per_game - self.game.standard_drinks(verdict.seat)
            verdict = _cut(verdict, max(int(room / verdict.strength + 1e-9), 0), "mercy")
        if (verdict.seat, verdict.closing) in self.waivers:
            verdict = _cut(verdict, 0, "pass")
        return verdict

    def _softened(self, order: Verdict) -> Verdict:
        if order.act in ("cup", "finish"):
            return replace(order, eased=("unhurried",))
        if order.act == "chug":
            order = replace(order, act="drink", working="a whole can", rule=NO_CHUGGING)
        if order.is_share:
            return order
        return _cut(order, math.ceil(order.amount / self.strength.divisor - 1e-9), "scaled")


def _cut(verdict: Verdict, most: int, why: Easing) -> Verdict:
    if verdict.amount <= most:
        return verdict
    eased = verdict.eased if why in verdict.eased else (*verdict.eased, why)
    return replace(verdict, amount=most, eased=eased)
