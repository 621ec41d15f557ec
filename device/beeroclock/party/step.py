"""One point in a game, and the moves that lead on from it."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from beeroclock.errors import InputError
from beeroclock.games.checks import quoted, whole_number
from beeroclock.games.game import Game, Move
from beeroclock.games.table import Table
from beeroclock.games.verdicts import Report, Verdict
from beeroclock.party import seating
from beeroclock.party.care import Care, Waivers, far_ahead
from beeroclock.party.header import Header
from beeroclock.wording import counted

WAIVERS = {"pass": False, "pour": True}  # whether each waives a closing order
_MOST_CHANGES_BEFORE_A_PASS = 12


class Step(Struct, frozen=True, eq=False):
    header: Header
    game: Game
    table: Table
    tonight: Mapping[int, float]  # standard drinks by seat, earlier games included
    unclaimed: Mapping[str, float]  # the same by name, for earlier guests with no seat yet
    report: Report
    move: Move
    before: "Step | None" = None  # what an undo returns to
    origin: "Step | None" = None  # after a pass: the last move, played again with that pass
    waivers: Waivers = frozenset()

    @classmethod
    def first(cls, header: Header) -> "Step":
        game = header.game.start(header.table, header.rules, header.fields, header.strength)
        unclaimed = dict(header.carried)
        tonight = {seat.id: unclaimed.pop(seat.name, 0.0) for seat in header.table.seats}
        return cls(header, game, header.table, tonight, unclaimed, Report(""), {})

    def __repr__(self) -> str:
        return f"<Step {self.move}>"  # the default would print the whole chain

    @property
    def kind(self) -> str:
        return next(iter(self.move), "")

    @property
    def house(self) -> Care:
        return self._house(self.table, self.tonight, frozenset())

    @property
    def played(self) -> "Step":
        """The step whose move this one tells of: itself, unless it is a pass on an earlier one."""
        return self.origin or self

    @property
    def start(self) -> "Step":
        """Where that move was made from."""
        return self.played.before or self

    @property
    def answered(self) -> str | None:
        """What was awaited, if that move answered it."""
        awaited = self.start.game.awaiting
        return awaited if awaited and self.game.ANSWERS[awaited] == self.played.kind else None

    @property
    def unasked(self) -> bool:
        """Whether the box made that move itself, straight after its cause."""
        start = self.start
        return bool(self.answered and start.answered and start.game.only_move(start.house))

    @property
    def cause(self) -> "Step":
        """What somebody last did: this move, or the one that made the box make it."""
        return self.start if self.unasked else self

    @property
    def orders(self) -> list[Verdict]:
        """To drink, from that move."""
        return [verdict for verdict in self.report.verdicts if verdict.drinks]

    @property
    def passable(self) -> list[Verdict]:
        """The last move's orders. Changes to the table since then do not use the pass up."""
        orders = []
        for step in islice(self.story(), _MOST_CHANGES_BEFORE_A_PASS + 1):
            orders += step.orders
            if step.played.kind not in seating.CHANGES:
                break
        return orders

    def story(self) -> Iterator["Step"]:
        """Every move that stands, newest first, each as its passes left it."""
        step = self
        while step.before:
            yield step
            step = step.start

    def after(self, move: Move) -> "Step":
        """Raises InputError if the move is illegal here."""
        [(kind, value)] = move.items()
        if kind not in WAIVERS:
            return self._apply(kind, value, frozenset())
        seat, closing = self.table.find(kind, value).id, WAIVERS[kind]
        if not any((order.seat, order.closing) == (seat, closing) for order in self.passable):
            raise InputError(f"{kind} names {quoted(value)}, who has no such order to drink")
        again = self._waive(seat, closing)
        return replace(again, move=move, before=self, origin=again)

    def _apply(self, kind: str, value: object, waivers: Waivers) -> "Step":
        game, table, tonight = self.game, self.table, self.tonight
        unclaimed = dict(self.unclaimed)
        self._check_kind(kind, value)
        if kind in seating.CHANGES:
            table, seat, was, headline = seating.CHANGES[kind](table, value)
            tonight = {**tonight, seat: tonight.get(seat, 0.0) + unclaimed.pop(table.name(seat), 0)}
            game, report = game.reseat(seat, was, self._house(table, tonight, waivers))
            report = replace(report, headline=headline)
        elif kind == "last_orders":
            stock = whole_number(kind, value, 1, max(game.stock, 1))
            game = game.cut_short(min(stock, game.stock))
            report = Report(f"Last orders: {counted(game.stock, game.STOCK)} to go.")
        else:
            game, report = game.play(kind, value, self._house(table, tonight, waivers))
        tonight = {
            seat: drinks
            if table[seat].soft
            else max(drinks + game.standard_drinks(seat) - self.game.standard_drinks(seat), 0.0)
            for seat, drinks in tonight.items()
        }
        return Step(self.header, game, table, tonight, unclaimed, report, {kind: value}, self)

    def _check_kind(self, kind: str, value: object) -> None:
        game = self.game
        if kind in game.CORRECTIONS:
            return
        answers = game.ANSWERS.values()
        if kind not in answers and kind not in seating.CHANGES and kind != "last_orders":
            raise InputError(f"unknown move {quoted(kind)} in a game of {game.NAME}")
        if game.awaiting is None:
            raise InputError(f"{kind} {quoted(value)} comes after the end of the game")
        if kind in answers and kind != game.ANSWERS[game.awaiting]:
            awaited = f"{game.awaiting} from {self.table.name(game.turn)}"
            raise InputError(f"the game awaits {awaited}, not {kind} {quoted(value)}")

    def _waive(self, seat: int, closing: bool) -> "Step":
        """Play the order's move again without it, and any since, so that cans open rightly."""
        start, waivers = self.start, self.waivers
        if any((order.seat, order.closing) == (seat, closing) for order in self.orders):
            waivers |= {(seat, closing)}
        else:
            start = start._waive(seat, closing)
        [(kind, value)] = self.played.move.items()
        return replace(start._apply(kind, value, waivers), waivers=waivers)

    def _house(self, table: Table, tonight: Mapping[int, float], waivers: Waivers) -> Care:
        strength = self.header.strength
        lead = strength.shield_lead
        shielded = far_ahead(table, tonight, lead) if lead else frozenset()
        return Care(table, self.game, strength, shielded, waivers)

    def position(self) -> dict[str, Any]:
        game, players = self.game, []
        for seat in self.table.seats:
            player: dict[str, Any] = {"name": seat.name, **game.describe_seat(seat.id)}
            if seat.presence != "playing":
                player["away"] = seat.presence
            if seat.soft:
                player["soft"] = True
            players.append(player)
        return {
            "awaiting": game.awaiting,
            "turn": self.table.name(game.turn) if game.awaiting else None,
            "toast": self.report.toast,
            **game.describe(self.table),
            "players": players,
        }
