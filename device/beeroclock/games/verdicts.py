"""What a move decided, as data. Screens, "Why?", `replay` and the tallies all read this."""

from typing import Literal

from msgspec import Struct

Act = Literal["drink", "give", "cup", "finish", "chug"]
Easing = Literal["scaled", "mercy", "shield", "pass", "unhurried", "no-cans"]


class Rule(Struct, frozen=True):
    text: str
    house: bool = False  # our ruling, where the traditional rules are silent or differ


class Verdict(Struct, frozen=True):
    """One order to one player. The rules issue it, the house may ease it, then it is booked."""

    seat: int
    act: Act
    ordered: int  # sips or gulps, as the rules have it; 1 for a cup or a finish
    amount: int  # what is left of that after easing
    rule: Rule
    working: str = ""  # the arithmetic behind `ordered`
    strength: float = 0.0  # standard drinks in each one of `amount`
    giver: int | None = None  # the other player who brought this about
    is_share: bool = False  # part of a give, which was scaled already
    closing: bool = False  # a last can to finish, which may be poured out instead
    eased: tuple[Easing, ...] = ()

    @property
    def drinks(self) -> bool:
        return self.amount > 0 and self.act != "give"


class Report(Struct, frozen=True):
    """One move, told."""

    headline: str
    verdicts: tuple[Verdict, ...] = ()
    remarks: tuple[Rule, ...] = ()  # rules that applied without ordering anything
    toast: bool = False
    honour: str | None = None  # an award that this move counts towards, for whoever made it
    luck: object = None  # the game's own account of the card or the dice, for its screens
