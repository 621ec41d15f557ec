"""Cards, dice and icons."""

from collections.abc import Callable
from functools import cache

from PIL import Image, ImageChops, ImageDraw, ImageOps

from beeroclock.games.cards import KING, RANKS, Card
from beeroclock.screens.scene import Icon, Pips
from beeroclock.show.lettering import STRONG, bitmap, lettered, narrowed
from beeroclock.show.sprite import Sprite

Pen = ImageDraw.ImageDraw
ON = 255
_BOTH_SIDES: tuple[Callable[[int], int], ...] = (lambda x: x, lambda x: 31 - x)

# fmt: off
_SUITS = {
    "H": ("..##...##..", ".####.####.", "###########", "###########", "###########",
          ".#########.", "..#######..", "...#####...", "....###....", ".....#.....", "..........."),
    "D": (".....#.....", "....###....", "...#####...", "..#######..", ".#########.", "###########",
          ".#########.", "..#######..", "...#####...", "....###....", ".....#....."),
    "S": (".....#.....", "....###....", "...#####...", "..#######..", ".#########.", "###########",
          "###########", "###########", ".###.#.###.", ".....#.....", "...#####..."),
    "C": ("....###....", "...#####...", "...#####...", "....###....", ".###.#.###.", "###########",
          "###########", "###########", ".###.#.###.", ".....#.....", "...#####..."),
}
_CLOCKWISE = ("...####....", ".##....##.#", ".#.......##", "#.......###", "#..........",
              "#..........", "#.........#", ".#.......#.", ".##.....##.", "...#####...")
_PIPS = {
    1: ((1, 1),), 2: ((0, 2), (2, 0)), 3: ((0, 2), (1, 1), (2, 0)),
    4: ((0, 0), (0, 2), (2, 0), (2, 2)), 5: ((0, 0), (0, 2), (1, 1), (2, 0), (2, 2)),
    6: ((0, 0), (0, 1), (0, 2), (2, 0), (2, 1), (2, 2)),
}
# fmt: on


@cache
def emblem(thing: Card | Pips | Icon, upright: bool) -> Sprite:
    """Upright it is 39 rows at most; lying, 48 columns by 21 rows."""
    return Sprite.of(_emblem(thing, upright))


@cache
def big_die(face: int) -> Sprite:
    return Sprite.of(_die(face, 40))


def _emblem(thing: Card | Pips | Icon, upright: bool) -> Image.Image:
    if isinstance(thing, Card):
        return _card(thing, upright)
    if isinstance(thing, Pips):
        return _in_line(
            [_die(face, 19 if upright else 21) for face in thing.dice], upright, 1 if upright else 3
        )
    image = Image.new("1", (32, 32))
    _ICONS[thing](ImageDraw.Draw(image))
    return image if upright else narrowed(image, (21, 21), 128)


def _in_line(parts: list[Image.Image], upright: bool, gap: int) -> Image.Image:
    along = sum((part.height if upright else part.width) + gap for part in parts) - gap
    across = max(part.width if upright else part.height for part in parts)
    image, at = Image.new("1", (across, along) if upright else (along, across)), 0
    for part in parts:
        place = ((across - part.width) // 2, at) if upright else (at, (across - part.height) // 2)
        image.paste(part, place)
        at += (part.height if upright else part.width) + gap
    return image


def _card(card: Card, upright: bool) -> Image.Image:
    """Red is a hollow suit and a clockwise arrow; black, a filled one and the other way."""
    suit, arrow = bitmap(*_SUITS[card.suit]), bitmap(*_CLOCKWISE)
    rank = lettered(RANKS[card.rank - 1], STRONG).image
    if card.rank in (6, 9) and not upright:  # upright, the card's shape says which way is up
        rank = _in_line([rank, Image.new("1", (rank.width, 1), ON)], True, 1)
    parts = [rank, _hollow(suit) if card.red else suit]
    if card.rank != KING:
        parts.append(arrow if card.red else ImageOps.mirror(arrow))
    marks = _in_line(parts, upright, 1 if upright else 2)
    image = Image.new("1", (23, 39) if upright else (47, 21))
    image.paste(marks, ((image.width - marks.width) // 2, (image.height - marks.height) // 2))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, image.width - 1, image.height - 1), 3, None, ON)
    return image


def _hollow(shape: Image.Image) -> Image.Image:
    inside = padded = ImageOps.expand(shape, 1)
    for shift in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        inside = ImageChops.logical_and(inside, ImageChops.offset(padded, *shift))
    return ImageOps.crop(ImageChops.logical_xor(padded, inside), 1)


@cache
def _die(face: int, size: int) -> Image.Image:
    image = Image.new("1", (size, size))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, size - 1, size - 1), size // 6, ON if face else 0, ON)
    if not face:
        mark = lettered("?", STRONG).image
        image.paste(mark, ((size - mark.width) // 2, (size - mark.height) // 2))
    pip, pitch = {19: (3, 5), 21: (3, 5)}.get(size, (size // 5, size // 4))
    margin = (size - pip - 2 * pitch) // 2
    for column, row in _PIPS.get(face, ()):
        x, y = margin + column * pitch, margin + row * pitch
        (pen.ellipse if pip > 3 else pen.rectangle)((x, y, x + pip - 1, y + pip - 1), 0)
    return image


def _beer(pen: Pen) -> None:
    pen.rounded_rectangle((19, 12, 30, 25), 4, None, ON, 2)
    pen.rounded_rectangle((3, 9, 22, 31), 2, ON)
    for x in (7, 12, 17):
        pen.rectangle((x, 14, x + 1, 27), 0)
    for x, y in ((1, 3), (8, 0), (15, 3)):
        pen.ellipse((x, y, x + 9, y + 8), ON)


def _can(pen: Pen) -> None:
    pen.rectangle((10, 0, 22, 1), ON)
    pen.polygon(((10, 3), (22, 3), (25, 6), (25, 28), (22, 31), (10, 31), (7, 28), (7, 6)), ON)
    pen.polygon(((8, 17), (24, 10), (24, 16), (8, 23)), 0)


def _clock(pen: Pen) -> None:
    pen.ellipse((0, 0, 30, 30), None, ON, 2)
    for x, y in ((15, 4), (26, 15), (15, 26), (4, 15)):
        pen.rectangle((x - 1, y - 1, x + 1, y + 1), ON)
    pen.line(((15, 8), (15, 15), (20, 21)), ON, 2)


def _crown(pen: Pen) -> None:
    pen.polygon(((1, 8), (9, 16), (15, 4), (21, 16), (29, 8), (26, 24), (4, 24)), ON)
    pen.rectangle((4, 26, 26, 29), ON)
    for x, y in ((2, 7), (15, 3), (28, 7)):
        pen.ellipse((x - 2, y - 2, x + 2, y + 2), ON)


def _drop(pen: Pen) -> None:
    pen.polygon(((15, 0), (24, 16), (6, 16)), ON)
    pen.ellipse((5, 11, 25, 31), ON)
    pen.arc((8, 14, 22, 28), 100, 180, 0, 2)


def _pile(pen: Pen) -> None:
    for shift in (0, 3, 6):
        pen.rounded_rectangle((9 - shift, shift, 28 - shift, 25 + shift), 2, 0, ON)
    pen.polygon(((12, 11), (18, 18), (12, 26), (6, 18)), ON)


def _seat(pen: Pen) -> None:
    pen.ellipse((9, 1, 22, 14), ON)
    pen.pieslice((2, 17, 29, 45), 180, 360, ON)


def _swords(pen: Pen) -> None:
    for flip in _BOTH_SIDES:
        pen.line(((flip(2), 2), (flip(29), 29)), ON, 3)
        pen.line(((flip(18), 27), (flip(27), 18)), ON, 2)


def _toast(pen: Pen) -> None:
    for flip in _BOTH_SIDES:
        glass = ((5, 9), (15, 12), (8, 31), (0, 29))
        pen.polygon([(flip(x), y) for x, y in glass], ON)
        pen.line(((flip(6), 13), (flip(12), 15)), 0)
        pen.line(((flip(9), 1), (flip(12), 6)), ON)
    pen.rectangle((15, 0, 16, 6), ON)


def _trophy(pen: Pen) -> None:
    pen.ellipse((0, 4, 12, 16), None, ON, 2)
    pen.ellipse((19, 4, 31, 16), None, ON, 2)
    pen.pieslice((6, -18, 25, 20), 0, 180, ON)
    pen.rectangle((14, 19, 17, 27), ON)
    pen.rounded_rectangle((8, 27, 23, 31), 1, ON)


def _warning(pen: Pen) -> None:
    pen.polygon(((15, 1), (16, 1), (31, 29), (0, 29)), ON)
    pen.rectangle((14, 10, 17, 20), 0)
    pen.rectangle((14, 23, 17, 26), 0)


_ICONS: dict[Icon, Callable[[Pen], None]] = {
    "beer": _beer,
    "can": _can,
    "clock": _clock,
    "crown": _crown,
    "drop": _drop,
    "pile": _pile,
    "seat": _seat,
    "swords": _swords,
    "toast": _toast,
    "trophy": _trophy,
    "warning": _warning,
}
