"""Clock: flip a card, walk the marker round the face, drink or give the spaces."""

from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from beeroclock.errors import InputError
from beeroclock.games.cards import KING, QUEEN, Card, read_pile, shuffled_pile, walk
from beeroclock.games.checks import mapping, quoted, whole_number
from beeroclock.games.game import Game, House, HouseRule, HouseRules, Move, Strength
from beeroclock.games.table import Presence, Table
from beeroclock.games.verdicts import Act, Report, Rule, Verdict
from beeroclock.wording import counted

# In US standard drinks. A sip is a sixteenth of a can; a mug is half a litre of beer.
SIP = 1 / 16
GLASS = 8 * SIP
CUPS = {"shot": 1.0, "mug": 1.4}

STAY = Rule("The marker is on that rank already, so nobody drinks.", house=True)
LAP = Rule("The same rank means a full lap, given away.", house=True)
FROM_QUEEN_DRINK = Rule("A walk that begins on the Queen is drunk.", house=True)
FROM_QUEEN_GIVE = Rule("A walk that begins on the Queen is given away.", house=True)
ONTO_QUEEN = Rule("A walk that ends on the Queen is doubled and given away.")
OVER_QUEEN = Rule("A walk over the Queen is given away.")
PLAIN_WALK = Rule("A walk that misses the Queen is drunk.")
SHARE = Rule("A gift may be split any way.")
NO_TAKERS = Rule("With all others frozen, shielded or away, the sips vanish.", house=True)
TIME_STOP = Rule("A King freezes its player and multiplies the next card.")
KINGS_CUP = Rule("A King means the King's cup.")
CUP_ONLY = Rule("No freeze, no multiplier.", house=True)
LAST_CARD = Rule("On the last card all drink the spaces, at least 1; none is given.", house=True)
LAST_KING = Rule("A King as the last card: all finish their glass.")

# For 2 to 12 players. Tuned with `beeroclock simulate`.
_DIVISORS = {
    "party": (4, 3, 2.5, 2, 1.6, 1.4, 1.2, 1, 1, 1, 1),
    "light": (12, 8, 5, 4, 3, 3, 2.5, 2, 2, 2, 2),
}


class Flip(Struct, frozen=True):
    card: Card
    start: int
    path: tuple[int, ...]


class Totals(Struct, frozen=True):
    drinks: int = 0
    given: int = 0
    cups: int = 0
    finishes: int = 0


_NOTHING_YET = Totals()
_TOTAL_OF: dict[Act, str] = {"drink": "drinks", "cup": "cups", "finish": "finishes"}


class Clock(Game, frozen=True, kw_only=True):
    NAME = "clock"
    UNIT = "sip"
    VESSEL = "glass"
    STOCK = "card"
    HOUSE_RULES = (
        HouseRule(
            "kings",
            "Kings",
            "time-stop",
            {"time-stop": "stop time", "cup": "King's cup", "both": "cup and time"},
        ),
        HouseRule("cup", "The cup", "shot", {"shot": "a shot", "mug": "a mug"}),
        HouseRule("same_rank", "Same rank", "stay", {"stay": "stay put", "lap": "full lap"}),
        HouseRule("from_queen", "From Queen", "drink", {"drink": "drink", "give": "give"}),
    )
    HEADER_FIELDS = ("dealer", "deck")
    ANSWERS: ClassVar[Mapping[str, str]] = {"pick": "pick", "give": "give"}
    TURN = "pick"
    SECONDS_PER_TURN = 30

    rules: HouseRules
    pile: tuple[Card, ...]
    cards_left: int  # fewer than the pile holds after last orders, which must not change a flip
    totals: Mapping[int, Totals]
    marker: int = QUEEN
    flip: Flip | None = None
    multiplier: int = 1
    frozen: frozenset[int] = frozenset()
    to_give: int = 0

    @classmethod
    def deal(cls, luck: Random) -> dict[str, Any]:
        return {"deck": shuffled_pile(luck)}

    @classmethod
    def tuned(cls, strength: str, players: int) -> Strength:
        per_turn, per_game, lead = (8, 3.0, 1.5) if strength == "party" else (4, 2.0, 1.0)
        return Strength(strength, _DIVISORS[strength][players - 2], per_turn, per_game, lead)

    @classmethod
    def start(
        cls, table: Table, rules: HouseRules, header: Mapping[str, Any], strength: Strength
    ) -> Self:
        if "deck" not in header:
            raise InputError("deck is missing: a Clock record needs its 40-card pile")
        pile = read_pile(header["deck"])
        dealer = table.find("dealer", header.get("dealer", table.seats[-1].name))
        first = table.after(dealer.id)
        return cls(
            awaiting="pick", turn=first, rules=rules, pile=pile, cards_left=len(pile), totals={}
        )

    def play(self, kind: str, value: object, house: House) -> tuple[Self, Report]:
        if kind == "give":
            return self._give(value, house)
        return self._pick(whole_number("pick", value, 1, 12), house)

    def _pick(self, count: int, house: House) -> tuple[Self, Report]:
        reached = (count - 1) % len(self.pile)
        card = self.pile[reached]
        flip = Flip(card, self.marker, walk(self.marker, card, lap=self._house("same_rank", "lap")))
        flipped = replace(
            self,
            pile=self.pile[reached + 1 :] + self.pile[:reached],
            cards_left=self.cards_left - 1,
            marker=self.marker if card.rank == KING else card.rank,
            flip=flip,
        )
        headline = f"{house.table.name(self.turn)} picks {count} and flips a {card.words}."
        report = Report(headline, luck=flip, honour="Time Lord" if card.rank == KING else None)
        if not flipped.cards_left:
            return flipped._last_card(flip, report, house)
        if card.rank == KING:
            return flipped._king(report, house)
        return flipped._walk(flip, report, house)

    def _walk(self, flip: Flip, report: Report, house: House) -> tuple[Self, Report]:
        if not flip.path:
            return self._time_resumes(house), replace(report, remarks=(STAY,))
        rule, act = self._ruling(flip)
        order = self._sips(self.turn, act, rule, len(flip.path), doubled=rule is ONTO_QUEEN)
        if act == "give" and not self._takers(house):
            return self._time_resumes(house), replace(report, remarks=(rule, NO_TAKERS))
        verdict = house.ease(order)
        report = replace(report, verdicts=(verdict,))
        if act == "give":
            return replace(self, awaiting="give", to_give=verdict.amount), report
        return self._book(report.verdicts)._time_resumes(house), report

    def _ruling(self, flip: Flip) -> tuple[Rule, Act]:
        if flip.card.rank == flip.start:
            return LAP, "give"
        if flip.start == QUEEN:
            gives = self._house("from_queen", "give")
            return (FROM_QUEEN_GIVE, "give") if gives else (FROM_QUEEN_DRINK, "drink")
        if flip.card.rank == QUEEN:
            return ONTO_QUEEN, "give"
        return (OVER_QUEEN, "give") if QUEEN in flip.path else (PLAIN_WALK, "drink")

    def _sips(self, seat: int, act: Act, rule: Rule, spaces: int, doubled: bool = False) -> Verdict:
        sips, working = spaces, counted(spaces, "space")
        if doubled:
            sips, working = sips * 2, f"{working} × 2 for the Queen"
        if self.multiplier > 1 and seat == self.turn:
            sips *= self.multiplier
            working += f" × {self.multiplier} for {counted(self.multiplier - 1, 'King')}"
        return Verdict(seat, act, sips, sips, rule, working, SIP)

    def _king(self, report: Report, house: House) -> tuple[Self, Report]:
        game = self
        if not self._house("kings", "time-stop"):
            cup = house.ease(Verdict(self.turn, "cup", 1, 1, KINGS_CUP, strength=self._cup))
            game, report = self._book((cup,)), replace(report, verdicts=(cup,))
        game = replace(game, turn=house.table.after(self.turn))
        if self._house("kings", "cup"):
            return game, replace(report, remarks=(CUP_ONLY,))
        game = replace(game, multiplier=self.multiplier + 1, frozen=self.frozen | {self.turn})
        remarks = (TIME_STOP, Rule(f"The next card counts × {game.multiplier}."))
        return game, replace(report, remarks=remarks)

    def _last_card(self, flip: Flip, report: Report, house: House) -> tuple[Self, Report]:
        everybody = (self.turn, *house.table.others(self.turn))
        if flip.card.rank == KING:
            orders = [Verdict(s, "finish", 1, 1, LAST_KING, strength=GLASS) for s in everybody]
        else:
            orders = [self._sips(s, "drink", LAST_CARD, len(flip.path) or 1) for s in everybody]
        verdicts = tuple(map(house.ease, orders))
        over = replace(self._book(verdicts)._time_resumes(house), awaiting=None)
        return over, replace(report, verdicts=verdicts, toast=True)

    def _give(self, value: object, house: House) -> tuple[Self, Report]:
        verdicts = tuple(
            house.ease(share_for(seat, sips, self.turn))
            for seat, sips in self._shares(value, house).items()
        )
        game = self._book(verdicts)._add(self.turn, "given", self.to_give)._time_resumes(house)
        headline = f"{house.table.name(self.turn)} hands out {counted(self.to_give, 'sip')}."
        return game, Report(headline, verdicts, toast=sum(v.drinks for v in verdicts) > 1)

    def _shares(self, value: object, house: House) -> dict[int, int]:
        shares: dict[int, int] = {}
        takers = self._takers(house)
        for name, share in mapping("give", value, '{"Ana": 4, "Cy": 2}').items():
            seat = house.table.find("give", name)
            if seat.id in shares:
                raise InputError(f"give names {quoted(name)} twice")
            if seat.id not in takers:
                raise InputError(f"give names {quoted(name)}, who {self._excuse(seat.id, house)}")
            shares[seat.id] = whole_number(f"give: {name}'s share", share, 1, self.to_give)
        if (total := sum(shares.values())) != self.to_give:
            raise InputError(f"give must add up to {self.to_give}, not {total}")
        return {seat: shares[seat] for seat in takers if seat in shares}

    def _excuse(self, seat: int, house: House) -> str:
        if seat == self.turn:
            return "is the giver"
        if seat in self.frozen:
            return "is frozen"
        return "is shielded" if seat in house.shielded else "is not at the table"

    def _takers(self, house: House) -> list[int]:
        spared = self.frozen | house.shielded
        return [seat for seat in house.table.others(self.turn) if seat not in spared]

    def _book(self, verdicts: Sequence[Verdict]) -> Self:
        game = self
        for verdict in verdicts:
            game = game._add(verdict.seat, _TOTAL_OF[verdict.act], verdict.amount)
        return game

    def _add(self, seat: int, total: str, amount: int) -> Self:
        totals = self._totals(seat)
        totals = replace(totals, **{total: getattr(totals, total) + amount})
        return replace(self, totals={**self.totals, seat: totals})

    def _time_resumes(self, house: House) -> Self:
        turn = house.table.after(self.turn)
        return replace(
            self, awaiting="pick", turn=turn, multiplier=1, frozen=frozenset(), to_give=0
        )

    def _house(self, rule: str, value: str) -> bool:
        return self.rules[rule] == value

    def _totals(self, seat: int) -> Totals:
        return self.totals.get(seat, _NOTHING_YET)

    @property
    def _cup(self) -> float:
        return CUPS[str(self.rules["cup"])]

    def reseat(self, seat: int, was: Presence | None, house: House) -> tuple[Self, Report]:
        gone = self.turn not in house.table.playing
        if self.awaiting == "give" and (gone or not self._takers(house)):
            vanish = Rule("The sips still to give vanish.", house=True)
            return self._time_resumes(house), Report("", remarks=(vanish,))
        return replace(self, turn=house.table.after(self.turn) if gone else self.turn), Report("")

    def cut_short(self, stock: int) -> Self:
        return replace(self, cards_left=stock)

    def options(self, house: House) -> Sequence[int]:
        return self._takers(house) if self.awaiting == "give" else ()

    def only_move(self, house: House) -> Move | None:
        takers = self.options(house)
        return {"give": {house.table.name(takers[0]): self.to_give}} if len(takers) == 1 else None

    def random_move(self, luck: Random, house: House) -> Move:
        if self.awaiting == "pick":
            return {"pick": luck.randint(1, 12)}
        takers = self._takers(house)
        chosen = luck.sample(takers, luck.randint(1, min(3, len(takers), self.to_give)))
        shares = even_split(self.to_give, len(chosen))
        return {"give": dict(zip(map(house.table.name, chosen), shares, strict=True))}

    @property
    def luck_key(self) -> Hashable:
        return "pick" if self.awaiting == "pick" else None

    @property
    def stock(self) -> int:
        return self.cards_left

    def count(self, seat: int) -> int:
        return self._totals(seat).drinks

    def standard_drinks(self, seat: int) -> float:
        totals = self._totals(seat)
        return totals.drinks * SIP + totals.finishes * GLASS + totals.cups * self._cup

    def score(self, seat: int) -> str:
        cups = self._totals(seat).cups
        return counted(cups, "cup") if cups else ""

    def describe(self, table: Table) -> dict[str, Any]:
        return {
            "card": str(self.flip.card) if self.flip else None,
            "marker": self.marker,
            "cards_left": self.cards_left,
            "multiplier": self.multiplier,
            "to_give": self.to_give,
        }

    def describe_seat(self, seat: int) -> dict[str, int]:
        totals = self._totals(seat)
        return {field: getattr(totals, field) for field in totals.__struct_fields__}


def share_for(seat: int, sips: int, giver: int) -> Verdict:
    return Verdict(seat, "drink", sips, sips, SHARE, strength=SIP, giver=giver, is_share=True)


def even_split(sips: int, ways: int) -> list[int]:
    """As even as whole sips allow; the first takers get the odd ones."""
    each, odd = divmod(sips, ways)
    return [each + (taker < odd) for taker in range(ways)]
