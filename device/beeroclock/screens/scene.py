"""What a screen wants seen and heard. `show` turns this into pixels, colours and notes."""

from typing import Literal

from msgspec import Struct

from beeroclock.games.cards import Card
from beeroclock.party.plan import Plan

Icon = Literal[
    "beer", "can", "clock", "crown", "drop", "pile", "seat", "swords", "toast", "trophy", "warning"
]  # fmt: skip


class Pips(Struct, frozen=True):
    dice: tuple[int, ...]  # 0 is a die that is still covered


Emblem = Card | Pips | Icon | None


class Figure(Struct, frozen=True):
    """One verb and one huge number. Without a unit, it is a number being chosen."""

    verb: str
    number: int
    unit: str = ""
    emblem: Emblem = None
    detail: str = ""


class Poster(Struct, frozen=True):
    headline: str  # one or two lines
    detail: str = ""
    emblem: Emblem = None
    alarm: bool = False  # the headline is dark on a bright band


class Row(Struct, frozen=True):
    label: str
    value: str = ""
    ticked: bool | None = None  # None: no tick box


class Choices(Struct, frozen=True):
    rows: tuple[Row, ...]
    cursor: int


class Listing(Struct, frozen=True):
    """Up to `LISTING_ROWS` rows to read; up to `FULL_LISTING_ROWS` if the scene has no hint."""

    rows: tuple[Row, ...]
    emblem: Emblem = None


class Prose(Struct, frozen=True):
    lines: tuple[str, ...]  # up to `PROSE_LINES` of about `PROSE_LETTERS`


class Edges(Struct, frozen=True):
    """A frame on the panel's outermost pixels, round a few lines."""

    lines: tuple[str, ...]


LISTING_ROWS = 4
FULL_LISTING_ROWS = 6
PROSE_LINES = 6
PROSE_LETTERS = 27

Body = Figure | Poster | Choices | Listing | Prose | Edges


class Face(Struct, frozen=True):
    """The ring as Clock's face. Positions are o'clocks, 1 to 12."""

    marker: int
    start: int = 0
    path: tuple[int, ...] = ()  # of the last walk, from `start`
    frozen: bool = False
    replay: bool = False  # walk it again, without holding anybody up


class Seats(Struct, frozen=True):
    """The ring as a map of the table."""

    taken: tuple[int, ...] = ()
    drinking: tuple[int, ...] = ()
    pointed: tuple[int, ...] = ()
    aim: int | None = None  # that it was drawn for; None if it means the LEDs themselves


Lights = Face | Seats

Moment = Literal[
    "plain", "give", "freeze", "toast", "duel", "last-can", "apocalypse", "award", "undo", "water"
]  # fmt: skip


class Walk(Struct, frozen=True):
    name: str
    card: Card
    face: Face


class Tumble(Struct, frozen=True):
    name: str
    dice: tuple[int | None, ...] = (None, None)  # None tumbles; the others lie as they are


class Reveal(Struct, frozen=True):
    """How a scene comes on: suspense, then the scene with a flourish of light and sound."""

    moment: Moment = "plain"
    suspense: Walk | Tumble | None = None


class Scene(Struct, frozen=True):
    title: str
    body: Body
    hint: str = ""  # what DICE will do
    aside: str = ""  # small, beside the title
    note: str = ""  # small, beside the hint, and kept if there is no room for both
    lights: Lights = Seats()
    reveal: Reveal | None = None
    chirp: bool = False  # a short note, which holds nothing up
    forecast: Plan | None = None  # its forecast replaces the hint, once it is known
