"""Blackout's book-keeping: the cans on the table, in hand and empty."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace


class Hand(Struct, frozen=True):
    gulps: int = 0  # drunk so far
    in_can: int = 0  # 0 when no can is open
    empties: int = 0


_EMPTY_HANDED = Hand()


class Cans(Struct, frozen=True):
    size: int  # gulps in a can
    left: int  # unopened
    hands: Mapping[int, Hand]

    def hand(self, seat: int) -> Hand:
        return self.hands.get(seat, _EMPTY_HANDED)

    def serve(self, seat: int, owed: int) -> tuple[Self, int]:
        """Open cans only as gulps call for them. Also returns the gulps there was beer for."""
        hand, left, served = self.hand(seat), self.left, 0
        while served < owed and (hand.in_can or left):
            in_can = hand.in_can
            if not in_can:
                in_can, left = self.size, left - 1
            gulps = min(in_can, owed - served)
            served += gulps
            hand = Hand(hand.gulps + gulps, in_can - gulps, hand.empties + (gulps == in_can))
        return self._with(seat, hand, left), served

    def chug(self, seat: int) -> Self:
        """A fresh can; one already in hand stays as it is."""
        hand = self.hand(seat)
        chugged = replace(hand, gulps=hand.gulps + self.size, empties=hand.empties + 1)
        return self._with(seat, chugged, self.left - 1)

    def finish(self, seat: int) -> Self:
        return self.serve(seat, self.hand(seat).in_can)[0]

    def pour_out(self, seat: int) -> Self:
        return self._with(seat, replace(self.hand(seat), in_can=0), self.left)

    def correct_can(self, seat: int, in_can: int) -> Self:
        """The real can holds this much. One that we did not know was open came off the table."""
        hand, left = self.hand(seat), self.left
        if not in_can:
            return self.finish(seat)
        if not hand.in_can:
            hand, left = replace(hand, in_can=self.size), max(left - 1, 0)
        corrected = replace(hand, gulps=hand.gulps + hand.in_can - in_can, in_can=in_can)
        return self._with(seat, corrected, left)

    def correct_empties(self, seat: int, empties: int) -> Self:
        hand = self.hand(seat)
        gulps = hand.gulps + (empties - hand.empties) * self.size
        return self._with(seat, replace(hand, gulps=gulps, empties=empties), self.left)

    def _with(self, seat: int, hand: Hand, left: int) -> Self:
        return replace(self, left=left, hands={**self.hands, seat: hand})
