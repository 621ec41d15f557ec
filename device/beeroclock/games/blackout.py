"""Blackout: roll two dice and drink through the table's cans; the most empties wins."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Self

from msgspec.structs import asdict, replace

from beeroclock.errors import InputError
from beeroclock.games import rolls
from beeroclock.games.cans import Cans
from beeroclock.games.checks import list_of, mapping, quoted, refusal, whole_number
from beeroclock.games.game import Game, House, HouseRule, HouseRules, Move, Strength
from beeroclock.games.rolls import Dice
from beeroclock.games.table import Presence, Table
from beeroclock.games.verdicts import Report, Rule, Verdict
from beeroclock.wording import counted, listed

MOST_CANS = 199

OPENING = Rule("The highest opening roll starts. Nobody drinks.")
OPENING_TIE = Rule("Those tied for highest roll again.", house=True)
DUEL_TIE = Rule("A tied duel is rolled again.", house=True)
NO_DUEL = Rule("With nobody to fight, the duel is off.", house=True)
NO_OPEN_CAN = Rule("No can is opened for a double 4.", house=True)
BEEROCALYPSE = Rule("No can is left unopened: all finish theirs, and the most empties wins.")
LEAVING = Rule("Whoever leaves finishes their open can, or pours it out.")
REAL_CANS = Rule("Real cans overrule the box.", house=True)

# For 2 to 12 players. Tuned with `beeroclock simulate`. At a big table one seven opens a can
# for everybody, so a gentle game lasts only as long as its spare cans.
_DIVISORS = {
    "party": (2, 2, 2, 2, 2, 2, 2.5, 2.5, 3, 3, 3),
    "light": (4, 4, 4, 4, 5, 5, 6, 6, 8, 8, 8),
}
_SPARE_CANS = {
    "party": (1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2),
    "light": (1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5),
}


class Blackout(Game, frozen=True, kw_only=True):
    NAME = "blackout"
    UNIT = "gulp"
    VESSEL = "can"
    STOCK = "can"
    HOUSE_RULES = (
        HouseRule("beers_each", "Cans each", 5, {n: str(n) for n in range(1, 6)}),
        HouseRule("gulps_per_can", "Gulps in a can", 12, {n: str(n) for n in range(4, 25)}),
        HouseRule("double_fives", "Double 5", "alone", {"alone": "alone", "shared": "shared"}),
    )
    ANSWERS: ClassVar[Mapping[str, str]] = {
        "opening-roll": "roll",
        "roll": "roll",
        "opponent": "opponent",
        "duel-roll": "roll",
        "fuller": "fuller",
    }
    CORRECTIONS = ("cans_left", "in_can", "empties")
    TURN = "roll"
    SECONDS_PER_TURN = 30

    cans: Cans
    fives_shared: bool
    contenders: tuple[int, ...]  # in this round of the opening roll
    openings: Mapping[int, int]  # their sums so far
    matching: frozenset[int] = frozenset()
    opponent: int | None = None

    @classmethod
    def tuned(cls, strength: str, players: int) -> Strength:
        per_turn, lead, each = (8, 1.5, 2) if strength == "party" else (4, 1.0, 1)
        divisor, spare = _DIVISORS[strength][players - 2], _SPARE_CANS[strength][players - 2]
        return Strength(strength, divisor, per_turn, None, lead, each, spare)

    @classmethod
    def start(
        cls, table: Table, rules: HouseRules, header: Mapping[str, Any], strength: Strength
    ) -> Self:
        each = min(int(rules["beers_each"]), strength.cans_each or MOST_CANS)
        cans = Cans(
            int(rules["gulps_per_can"]), each * len(table.playing) + strength.spare_cans, {}
        )
        return cls(
            awaiting="opening-roll",
            turn=table.playing[0],
            cans=cans,
            fives_shared=rules["double_fives"] == "shared",
            contenders=table.playing,
            openings={},
        )

    def play(self, kind: str, value: object, house: House) -> tuple[Self, Report]:
        if kind in self.CORRECTIONS:
            return self._correct(kind, value, house)
        if kind == "opponent":
            return self._challenge(value, house)
        if kind == "fuller":
            return self._fuller(value, house)
        dice = _read_dice(value)
        if self.awaiting == "duel-roll":
            return self._duel(dice, house)
        report = Report(f"{house.table.name(self.turn)} rolls {dice[0]} and {dice[1]}.", luck=dice)
        if self.awaiting == "opening-roll":
            opened = replace(self, openings={**self.openings, self.turn: sum(dice)})
            return opened._next_opener(replace(report, remarks=(OPENING,)), house)
        return self._roll(dice, report, house)

    def _next_opener(self, report: Report, house: House) -> tuple[Self, Report]:
        contenders = [seat for seat in self.contenders if seat in house.table.playing]
        if waiting := [seat for seat in contenders if seat not in self.openings]:
            return replace(self, turn=waiting[0]), report
        highest = max((self.openings[seat] for seat in contenders), default=0)
        best = tuple(seat for seat in contenders if self.openings[seat] == highest)
        if len(best) > 1:
            tied = replace(self, turn=best[0], contenders=best, openings={})
            return tied, _remarking(report, OPENING_TIE)
        first = (*best, *house.table.playing)[0]
        starts = Rule(f"{house.table.name(first)} starts.")
        return replace(self, awaiting="roll", turn=first), _remarking(report, starts)

    def _roll(self, dice: Dice, report: Report, house: House) -> tuple[Self, Report]:
        others = house.table.others(self.turn)
        if dice == (1, 1):
            chug = Verdict(self.turn, "chug", self.cans.size, self.cans.size, rolls.CHUG)
            return self._settle([chug], report, house)
        if dice == (2, 2) and not others:
            return self._settle([], _remarking(report, NO_DUEL), house)
        if dice == (2, 2):
            duel = replace(report, remarks=(rolls.DUEL,), honour="Duellist")
            return replace(self, awaiting="opponent"), duel
        if dice == (4, 4):
            return replace(self, awaiting="fuller"), _remarking(report, rolls.FULLER)

        orders = rolls.orders_for(dice, self.cans.size, self.fives_shared)
        matchers = self.matching if rolls.is_matched(dice) else frozenset()
        verdicts = []
        for seat, gulps in orders.gulps(self.turn, others).items():
            if seat in matchers:
                working = f"{gulps} + {orders.roller} matched" if gulps else "matched"
                verdicts.append(self._gulps(seat, gulps + orders.roller, rolls.MATCHING, working))
            elif gulps:
                working = orders.working if seat == self.turn else ""
                verdicts.append(self._gulps(seat, gulps, orders.rule, working))
        game = replace(self, matching=self.matching | {self.turn}) if dice == (3, 3) else self
        report = replace(report, toast=orders.rule is rolls.SEVEN, remarks=(orders.rule,))
        return game._settle(verdicts, report, house, again=dice == (5, 5))

    def _challenge(self, name: object, house: House) -> tuple[Self, Report]:
        opponent = house.table.find("opponent", name)
        if opponent.id not in house.table.others(self.turn):
            raise refusal("opponent", name, "another player at the table")
        report = Report(f"{house.table.name(self.turn)} challenges {opponent.name}.")
        return replace(self, awaiting="duel-roll", opponent=opponent.id), report

    def _duel(self, dice: Dice, house: House) -> tuple[Self, Report]:
        assert self.opponent is not None
        throws = list(zip((self.turn, self.opponent), dice, strict=True))
        headline = ", ".join(f"{house.table.name(seat)} rolls {die}" for seat, die in throws)
        report = Report(f"{headline}.", luck=dice)
        if dice[0] == dice[1]:
            return self, _remarking(report, DUEL_TIE)
        verdicts = [
            self._gulps(seat, die * 2, rolls.DUEL_WON, f"{die} × 2")
            if die == max(dice)
            else self._gulps(seat, die, rolls.DUEL_WON)
            for seat, die in throws
        ]
        return self._settle(verdicts, report, house)

    def _fuller(self, value: object, house: House) -> tuple[Self, Report]:
        pair, named = self.options(house), set()
        for name in list_of("fuller", value, "names"):
            seat = house.table.find("fuller", name).id
            if seat not in pair:
                raise refusal("fuller", name, "the roller or the next player")
            if seat in named:
                raise InputError(f"fuller names {quoted(name)} twice")
            named.add(seat)
        verdicts = self._finishes((seat for seat in pair if seat in named), rolls.FULLER)
        report = Report(f"The fuller can: {listed(house.table.names(named)) or 'nobody'}.")
        return self._settle(
            verdicts, report if verdicts else _remarking(report, NO_OPEN_CAN), house
        )

    def _gulps(self, seat: int, gulps: int, rule: Rule, working: str = "") -> Verdict:
        giver = None if seat == self.turn else self.turn
        return Verdict(seat, "drink", gulps, gulps, rule, working, giver=giver)

    def _finishes(self, seats: Iterable[int], rule: Rule, closing: bool = False) -> list[Verdict]:
        holders = (seat for seat in seats if self.cans.hand(seat).in_can)
        return [Verdict(seat, "finish", 1, 1, rule, closing=closing) for seat in holders]

    def _book(self, orders: Iterable[Verdict], report: Report, house: House) -> tuple[Self, Report]:
        cans, verdicts = self.cans, list(report.verdicts)
        for verdict in map(house.ease, orders):
            if verdict.act == "drink":
                cans, served = cans.serve(verdict.seat, verdict.amount)
                if served < verdict.amount:
                    verdict = replace(verdict, amount=served, eased=(*verdict.eased, "no-cans"))
            elif verdict.amount:
                cans = (
                    cans.chug(verdict.seat) if verdict.act == "chug" else cans.finish(verdict.seat)
                )
            elif verdict.closing:
                cans = cans.pour_out(verdict.seat)
            verdicts.append(verdict)
        return replace(self, cans=cans), replace(report, verdicts=tuple(verdicts))

    def _settle(
        self, orders: Iterable[Verdict], report: Report, house: House, again: bool = False
    ) -> tuple[Self, Report]:
        """Book a turn's orders, then pass the dice or end the game."""
        game, report = self._book(orders, report, house)
        if not game.cans.left:
            return game._beerocalypse(report, house)
        turn = self.turn if again else house.table.after(self.turn)
        matching = game.matching - {turn}
        return replace(game, awaiting="roll", turn=turn, matching=matching, opponent=None), report

    def _beerocalypse(self, report: Report, house: House) -> tuple[Self, Report]:
        orders = self._finishes(house.table.present, BEEROCALYPSE, closing=True)
        game, report = self._book(orders, _remarking(report, BEEROCALYPSE), house)
        return replace(game, awaiting=None, matching=frozenset(), opponent=None), report

    def _correct(self, kind: str, value: object, house: House) -> tuple[Self, Report]:
        if (kind == "empties") != (self.awaiting is None):
            when = "once the game is over" if kind == "empties" else "before the game is over"
            raise InputError(f"{kind} {quoted(value)} can only be corrected {when}")
        cans, told = self.cans, []
        if kind == "cans_left":
            cans = replace(cans, left=whole_number(kind, value, 0, MOST_CANS))
            told.append(f"{counted(cans.left, 'can')} unopened")
        elif not mapping(kind, value, '{"Ana": 3}'):
            raise refusal(kind, value, 'like {"Ana": 3}')
        for name, number in value.items() if isinstance(value, dict) else ():
            seat = house.table.find(kind, name).id
            if kind == "in_can":
                cans = cans.correct_can(seat, whole_number(f"in_can: {name}", number, 0, cans.size))
                told.append(f"{counted(number, 'gulp')} in {name}'s can")
            else:
                cans = cans.correct_empties(seat, whole_number(f"empties: {name}", number, 0, 99))
                told.append(f"{counted(number, 'empty can')} for {name}")
        game = replace(self, cans=cans)
        report = Report(f"The table counts {listed(told)}.", remarks=(REAL_CANS,))
        # A duel or a double 4 under way is played out first.
        if not cans.left and self.awaiting in ("opening-roll", "roll"):
            return game._beerocalypse(report, house)
        return game, report

    def reseat(self, seat: int, was: Presence | None, house: House) -> tuple[Self, Report]:
        playing = house.table.playing
        game, report = self._carry_cans(seat, was, house)
        game = replace(game, matching=game.matching.intersection(playing))
        if game.awaiting == "opening-roll":
            return game._next_opener(report, house)
        if game.awaiting == "duel-roll" and game.opponent not in playing:
            game = replace(game, awaiting="opponent", opponent=None)
        if game.turn not in playing or (game.awaiting == "opponent" and len(playing) == 1):
            return game._settle([], report, house)
        return game, report

    def _carry_cans(self, seat: int, was: Presence | None, house: House) -> tuple[Self, Report]:
        """A share is what is unopened, less the one spare, among those at the table."""
        present, shared = house.table.present, max(self.cans.left - 1, 0)
        name, report = house.table.name(seat), Report("")
        if was in (None, "left"):
            change = min(max(round(shared / (len(present) - 1)), 1), MOST_CANS - self.cans.left)
            report = _remarking(report, Rule(f"{name} brings {counted(change, 'can')}.", True))
        elif seat not in present:
            change = -(shared // (len(present) + 1))
            report = _remarking(report, Rule(f"{name} takes {counted(-change, 'can')} away.", True))
        else:
            return self, report
        game = replace(self, cans=replace(self.cans, left=self.cans.left + change))
        last_can = [] if seat in present else game._finishes([seat], LEAVING, closing=True)
        return game._book(last_can, report, house)

    def cut_short(self, stock: int) -> Self:
        return replace(self, cans=replace(self.cans, left=stock))

    def options(self, house: House) -> Sequence[int]:
        others = house.table.others(self.turn)
        if self.awaiting == "fuller":
            return (self.turn, *others[:1])
        return others if self.awaiting == "opponent" else ()

    def only_move(self, house: House) -> Move | None:
        if self.awaiting == "opponent" and len(rivals := self.options(house)) == 1:
            return {"opponent": house.table.name(rivals[0])}
        return None

    def random_move(self, luck: Random, house: House) -> Move:
        if self.awaiting == "opponent":
            return {"opponent": house.table.name(luck.choice(self.options(house)))}
        if self.awaiting == "fuller":
            return {"fuller": house.table.names(self.fuller_by_the_book(house))}
        return {"roll": [luck.randint(1, 6), luck.randint(1, 6)]}

    def fuller_by_the_book(self, house: House) -> list[int]:
        """The box's guess at a double 4."""
        levels = {seat: self.cans.hand(seat).in_can for seat in self.options(house)}
        return [seat for seat, level in levels.items() if level == max(levels.values()) > 0]

    @property
    def luck_key(self) -> Hashable:
        """Dice wait for their own roller, so sitting a turn out hands them to nobody."""
        return None if self.awaiting in ("fuller", None) else (self.awaiting, self.turn)

    @property
    def stock(self) -> int:
        return self.cans.left

    def count(self, seat: int) -> int:
        return self.cans.hand(seat).gulps

    def standard_drinks(self, seat: int) -> float:
        return self.count(seat) / self.cans.size

    def score(self, seat: int) -> str:
        return f"{self.cans.hand(seat).empties} empty"

    def winners(self) -> Sequence[int]:
        most = max((hand.empties for hand in self.cans.hands.values()), default=0)
        if self.awaiting or not most:
            return ()
        return [seat for seat, hand in self.cans.hands.items() if hand.empties == most]

    def describe(self, table: Table) -> dict[str, Any]:
        return {
            "cans_left": self.cans.left,
            "matching": table.names(self.matching),
            "winners": table.names(self.winners()),
        }

    def describe_seat(self, seat: int) -> dict[str, int]:
        return asdict(self.cans.hand(seat))


def _read_dice(value: object) -> Dice:
    match value:
        case [int(one), int(other)] if all(
            type(die) is int and 0 < die < 7 for die in (one, other)
        ):
            return one, other
    raise refusal("roll", value, "two dice from 1 to 6, like [3, 4]")


def _remarking(report: Report, rule: Rule) -> Report:
    return replace(report, remarks=(*report.remarks, rule))
