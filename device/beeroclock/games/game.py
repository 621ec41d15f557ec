"""What every game provides, and what it may ask of the house."""

from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Annotated, Any, ClassVar, Protocol, Self

from msgspec import Meta, Struct

from beeroclock.games.table import Presence, Table
from beeroclock.games.verdicts import Report, Verdict

Move = dict[str, Any]  # as in a record: one key, the move's kind
HouseRules = Mapping[str, str | int]

STRENGTHS = ("classic", "party", "light")


class HouseRule(Struct, frozen=True):
    name: str
    label: str
    default: str | int
    choices: Mapping[str | int, str]  # each value, and what it means in a few words


class Strength(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How much a game is watered down. A record holds the numbers, so retuning changes no past."""

    name: Annotated[str, Meta(pattern=r"\A[a-z]{1,12}\Z")] = "classic"
    divisor: Annotated[float, Meta(ge=1, le=100)] = 1  # orders are divided by this, rounding up
    most_per_turn: Annotated[int, Meta(ge=1)] | None = None  # sips or gulps for one player
    most_per_game: Annotated[float, Meta(gt=0, le=100)] | None = None  # standard drinks
    shield_lead: Annotated[float, Meta(gt=0, le=100)] | None = None  # standard drinks ahead
    cans_each: Annotated[int, Meta(ge=1, le=5)] | None = None
    spare_cans: Annotated[int, Meta(ge=1, le=12)] = 1

    @property
    def gentle(self) -> bool:
        return self.name != "classic"


class House(Protocol):
    """The seam between the rules and the party: every order passes through `ease`."""

    @property
    def table(self) -> Table: ...

    @property
    def shielded(self) -> frozenset[int]: ...

    def ease(self, order: Verdict) -> Verdict: ...


class Game(Struct, frozen=True, kw_only=True):
    """A game's state. Nothing changes it: each move gives a new one."""

    NAME: ClassVar[str]
    UNIT: ClassVar[str]  # what one drink is called
    VESSEL: ClassVar[str]  # what it is drunk from
    STOCK: ClassVar[str]  # what the game runs out of
    HOUSE_RULES: ClassVar[tuple[HouseRule, ...]]
    HEADER_FIELDS: ClassVar[tuple[str, ...]] = ()
    ANSWERS: ClassVar[Mapping[str, str]]  # for each `awaiting`, the kind of move that answers it
    CORRECTIONS: ClassVar[tuple[str, ...]] = ()  # kinds of move that need no turn
    TURN: ClassVar[str]  # the `awaiting` that begins a turn
    SECONDS_PER_TURN: ClassVar[int]  # an assumption, for forecasts and last orders

    awaiting: str | None
    turn: int

    @classmethod
    def deal(cls, luck: Random) -> dict[str, Any]:
        """The header fields that hold a new game's luck."""
        return {}

    @classmethod
    def tuned(cls, strength: str, players: int) -> Strength:
        """The numbers of `party` or `light` for a table of this size."""
        raise NotImplementedError

    @classmethod
    def start(
        cls, table: Table, rules: HouseRules, header: Mapping[str, Any], strength: Strength
    ) -> Self:
        raise NotImplementedError

    def play(self, kind: str, value: object, house: House) -> tuple[Self, Report]:
        """Answer what is awaited, or make a correction. Raises InputError if that is illegal."""
        raise NotImplementedError

    def reseat(self, seat: int, was: Presence | None, house: House) -> tuple[Self, Report]:
        """Carry on after a change to this seat. `was` is None for a newcomer."""
        raise NotImplementedError

    def cut_short(self, stock: int) -> Self:
        """Last orders: play on with only this many cards or cans."""
        raise NotImplementedError

    def options(self, house: House) -> Sequence[int]:
        """The players whom the awaited move may name."""
        raise NotImplementedError

    def only_move(self, house: House) -> Move | None:
        """The awaited move, if there is nothing to choose or to roll."""
        raise NotImplementedError

    def random_move(self, luck: Random, house: House) -> Move:
        raise NotImplementedError

    @property
    def luck_key(self) -> Hashable:
        """An undone answer must be given again when this is next the same. None: it need not."""
        raise NotImplementedError

    @property
    def stock(self) -> int:
        raise NotImplementedError

    def count(self, seat: int) -> int:
        """Sips or gulps drunk."""
        raise NotImplementedError

    def standard_drinks(self, seat: int) -> float:
        raise NotImplementedError

    def score(self, seat: int) -> str:
        """Whatever counts besides sips or gulps, in two words; or nothing."""
        raise NotImplementedError

    def winners(self) -> Sequence[int]:
        return ()

    def describe(self, table: Table) -> dict[str, Any]:
        """The game's own fields of a position."""
        raise NotImplementedError

    def describe_seat(self, seat: int) -> dict[str, int]:
        raise NotImplementedError
