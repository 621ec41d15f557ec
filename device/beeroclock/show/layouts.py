"""Where everything goes on the panel.

Each column of eight pixels that changes costs a byte on a slow bus, so the knob moves as few as
it can: digits keep their cells, lists turn by the page, and a pointer marks the choice.
"""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from beeroclock.games.cards import Card
from beeroclock.screens.scene import (
    LISTING_ROWS,
    Body,
    Choices,
    Edges,
    Figure,
    Listing,
    Pips,
    Poster,
    Prose,
    Row,
    Scene,
)
from beeroclock.show.canvas import HEIGHT, WIDTH, Canvas
from beeroclock.show.emblems import big_die, emblem
from beeroclock.show.lettering import (
    BOLD,
    DIGIT_HEIGHT,
    DIGIT_WIDTH,
    HEAVY,
    LOUD,
    LOUDER,
    LOUDEST,
    PLAIN,
    SMALL,
    STRONG,
    Style,
    bitmap,
    lettered,
)
from beeroclock.show.sprite import Sprite
from beeroclock.signals import Dots

_TOP, _BOTTOM = 13, 54  # of the body, between the title and the hint
_HINT = 62  # its baseline
_DIGITS_TOP = 12
_VERB_WIDTH = 48
_CHOICE_ROWS = 4
_PANEL = (1 << WIDTH * HEIGHT) - 1

_FACES = ("one", "two", "three", "four", "five", "six")
_POINTER = Sprite.of(bitmap(*(("#" * dots).ljust(5) for dots in (1, 2, 3, 4, 5, 4, 3, 2, 1))))
_TICKS = {
    False: Sprite.of(bitmap("#" * 7, *["#.....#"] * 5, "#" * 7)),
    True: Sprite.of(bitmap(*["#" * 7] * 7)),
}


class Picture(NamedTuple):
    dots: Dots
    words: tuple[str, ...]

    @property
    def image(self) -> Image.Image:
        return Sprite(self.dots, WIDTH, HEIGHT).image


def draw(scene: Scene, sign: str = "", canvas: Canvas | None = None) -> Picture:
    """`sign` is a standing warning; it takes the place of the aside."""
    canvas = canvas or Canvas()
    body, hint_right = scene.body, WIDTH
    _heading(canvas, scene, sign)
    match body:
        case Figure():
            hint_right = _figure(canvas, body)
        case Poster():
            _poster(canvas, body)
        case Choices():
            _choices(canvas, body)
        case Listing():
            _listing(canvas, body, full=not (scene.hint or scene.note))
        case Prose():
            for line, words in enumerate(body.lines):
                canvas.write(words, (SMALL,), 17 + 9 * line)
        case Edges():
            _edges(canvas, body)
    canvas.words += _described(body)
    _footing(canvas, scene, hint_right)
    return Picture(canvas.dots & _PANEL, tuple(canvas.words))


def _described(body: Body) -> list[str]:
    """The card or the dice, for screen readers. Dice in mid-tumble would only babble."""
    match body:
        case Poster(headline=""):
            return []
        case Figure(emblem=thing) | Poster(emblem=thing) | Listing(emblem=thing):
            if isinstance(thing, Pips) and all(thing.dice):
                return [" and ".join(_FACES[face - 1] for face in thing.dice)]
            return [thing.words] if isinstance(thing, Card) else []
    return []


def _width(words: str, style: Style = SMALL) -> int:
    return lettered(words, style).width if words else 0


def _heading(canvas: Canvas, scene: Scene, sign: str) -> None:
    body, title = scene.body, scene.title
    styles: tuple[Style, ...] = (BOLD, PLAIN, SMALL)
    baseline = 9
    if isinstance(body, Prose) or (isinstance(body, Listing) and not (scene.hint or scene.note)):
        styles, baseline = (SMALL,), 7
    elif isinstance(body, Choices):
        styles, baseline = (PLAIN, SMALL), 8
    elif isinstance(body, Poster) or _width(title, STRONG) <= _VERB_WIDTH:
        styles, baseline = (STRONG, *styles), 11
        strong = lettered(title, STRONG)
        if strong.width + _width(sign or scene.aside) + 5 > WIDTH or strong.height > _TOP + 1:
            styles, baseline = styles[1:], 9
    elif lettered(title, BOLD).height > _DIGITS_TOP:  # its tails would touch the digits
        styles = (PLAIN, SMALL)

    aside = sign or scene.aside
    room = WIDTH - _width(aside) - 5 if aside else WIDTH
    if not sign and _width(title) > room:
        aside, room = "", WIDTH
    taken = canvas.write(title, styles, baseline, 0, room)
    canvas.write(aside, (SMALL,), 7, align="right")
    if baseline < 9 and (end := room if aside else WIDTH) > taken + 4:
        canvas.fill(taken + 4, 3, end + (1 if aside else 0), 4)


def _footing(canvas: Canvas, scene: Scene, right: int) -> None:
    """The hint goes to the right of a note, and is cut to two words, or to none, to fit."""
    taken = canvas.write(scene.note, (SMALL,), _HINT, 0, right)
    if not taken:
        canvas.write(scene.hint, (SMALL,), _HINT, 0, right)
        return
    for hint in (scene.hint, " ".join(scene.hint.split()[:2])):
        if taken + 5 + _width(hint) <= right:
            canvas.write(hint, (SMALL,), _HINT, 0, right, "right")
            return


def _figure(canvas: Canvas, figure: Figure) -> int:
    """Returns how far the hint may reach."""
    digits = str(figure.number)
    # A number being chosen sits on whole pages of the panel's memory.
    top = _DIGITS_TOP if figure.unit else 16
    right = WIDTH - _width(figure.unit) - 2 if figure.unit else WIDTH
    pitch = min(DIGIT_WIDTH + 2, (right - _VERB_WIDTH - 1) // len(digits))
    left = right - pitch * len(digits)
    if figure.unit:
        left = (left + _VERB_WIDTH + 1) // 2
        right = left + pitch * len(digits)
    column = _VERB_WIDTH if figure.unit else min(left, WIDTH - 2 * (DIGIT_WIDTH + 2))

    canvas.write(
        figure.verb,
        (STRONG, BOLD) if figure.unit else (LOUD, STRONG, BOLD),
        28 if figure.unit else 33,
        0,
        column,
    )
    canvas.write_number(digits, pitch, left, top)
    if set(digits) <= set("689") and set(digits) != {"8"}:  # it would read upside down too
        under = top + DIGIT_HEIGHT + 1
        canvas.fill(left + 2, under, right, under + (1 if figure.unit else 2))  # clear of the hint
    canvas.write(figure.unit, (SMALL,), top + DIGIT_HEIGHT - 1, right + 2)
    canvas.write(figure.detail, (PLAIN, SMALL), 47, 0, column)
    if figure.emblem:
        canvas.put(emblem(figure.emblem, False), 0, 32)
    return WIDTH if figure.unit else column


def _poster(canvas: Canvas, poster: Poster) -> None:
    if not poster.headline and isinstance(poster.emblem, Pips):
        for place, face in enumerate(poster.emblem.dice):
            canvas.put(big_die(face), 19 + place * 50, 17)
        return
    left = _beside(canvas, poster)
    lines = poster.headline.split("\n")
    bottom = _BOTTOM - 11 if poster.detail else _BOTTOM
    if len(lines) == 2:
        styles: tuple[Style, ...] = (HEAVY if poster.detail else LOUD, STRONG, BOLD)
        baselines = [27, 41] if poster.detail else [31, 49]
    else:
        styles = (LOUDEST, LOUDER, LOUD, HEAVY, STRONG, BOLD, PLAIN, SMALL)
        if any(letter in "gjpqy" for letter in lines[0]):
            styles = styles[1:]
        style = next((s for s in styles if _width(lines[0], s) <= WIDTH - left), SMALL)
        baselines = [(_TOP + 1 + bottom + lettered("H", style).rise) // 2]
    for words, baseline in zip(lines, baselines, strict=True):
        canvas.write(words, styles, baseline, left, align="centre")
    if poster.alarm:
        canvas.invert(_TOP + 3, bottom - 2)
    canvas.write(poster.detail, (SMALL,), _BOTTOM - 2, left, align="centre")


def _beside(canvas: Canvas, body: Poster | Listing) -> int:
    """Draw the emblem at the left. Returns where the rest begins."""
    if not body.emblem:
        return 0
    sprite = emblem(body.emblem, True)
    canvas.put(sprite, 0, (_TOP + _BOTTOM - sprite.height + 1) // 2)
    return sprite.width + 4


def _row(
    canvas: Canvas, row: Row, styles: tuple[Style, ...], baseline: int, left: int, right: int
) -> None:
    value_styles = styles
    if _width(row.label, styles[-1]) + _width(row.value, styles[0]) + 4 > right - left:
        value_styles = styles[-1:]
    value = _width(row.value, value_styles[0])
    canvas.write(row.label, styles, baseline, left, right - value - 4 * bool(value))
    canvas.write(row.value, value_styles, baseline, left, right, "right")


def _choices(canvas: Canvas, choices: Choices) -> None:
    page, cursor = divmod(choices.cursor, _CHOICE_ROWS)
    pages = -(-len(choices.rows) // _CHOICE_ROWS)
    right = WIDTH - 5 if pages > 1 else WIDTH
    rows = choices.rows[page * _CHOICE_ROWS :][:_CHOICE_ROWS]
    pitch, first = (11, 19) if len(choices.rows) >= _CHOICE_ROWS else (14, 22)
    styles = (PLAIN, SMALL) if pitch == 11 else (BOLD, PLAIN, SMALL)
    for place, row in enumerate(rows):
        baseline, left = first + pitch * place, 8
        if place == cursor:
            canvas.put(_POINTER, 0, baseline - 9)
            canvas.words.append(">")
        if row.ticked is not None:
            canvas.put(_TICKS[row.ticked], left, baseline - 8)
            left += 10
        _row(canvas, row, styles, baseline, left, right)
    if pages > 1:
        track = _BOTTOM - 11
        canvas.fill(WIDTH - 1, 11, WIDTH, _BOTTOM)
        canvas.fill(
            WIDTH - 3, 11 + track * page // pages, WIDTH - 1, 11 + track * (page + 1) // pages
        )


def _listing(canvas: Canvas, listing: Listing, full: bool) -> None:
    left, count = _beside(canvas, listing), len(listing.rows)
    styles: tuple[Style, ...]
    if full:
        styles, first, pitch = ((SMALL,), 17, 9) if count > 4 else ((BOLD, PLAIN, SMALL), 20, 13)
    elif count == LISTING_ROWS:
        styles, first, pitch = (SMALL,), 21, 10
    else:
        styles, first, pitch = (
            ((STRONG, BOLD, PLAIN, SMALL), 29, 19) if count < 3 else ((BOLD, PLAIN, SMALL), 24, 13)
        )
    for place, row in enumerate(listing.rows):
        _row(canvas, row, styles, first + pitch * place, left, WIDTH)


def _edges(canvas: Canvas, edges: Edges) -> None:
    for x, y in ((0, 0), (WIDTH - 1, HEIGHT - 1)):
        canvas.fill(0, y, WIDTH, y + 1)
        canvas.fill(x, 0, x + 1, HEIGHT)
    for line, words in enumerate(edges.lines):
        canvas.write(words, (PLAIN, SMALL), 17 + 13 * line, 3, WIDTH - 3, "centre")


picture_of = lru_cache(maxsize=32)(draw)  # turning back and forth draws nothing twice
