"""Words and big digits as one-bit sprites, each drawn once and kept."""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import font_roboto
from PIL import Image, ImageDraw, ImageFont

from beeroclock.show.sprite import Sprite

DIGIT_HEIGHT = 40
DIGIT_WIDTH = 24


class Style(NamedTuple):
    face: str
    size: int


SMALL = Style("Roboto", 9)
PLAIN = Style("Roboto", 11)
BOLD = Style("RobotoBold", 12)
STRONG = Style("RobotoBold", 14)
HEAVY = Style("RobotoBlack", 16)
LOUD = Style("RobotoBlack", 18)
LOUDER = Style("RobotoBlack", 24)
LOUDEST = Style("RobotoBlack", 32)


def bitmap(*rows: str) -> Image.Image:
    image = Image.new("1", (len(rows[0]), len(rows)))
    image.putdata([255 * (dot == "#") for row in rows for dot in row])
    return image


# Roboto has no arrows, and at small sizes a few of its shapes are blots.
_DRAWN = {
    "→": ("...#..", "....#.", "######", "....#.", "...#.."),
    "←": ("..#...", ".#....", "######", ".#....", "..#..."),
    "×": ("#...#", ".#.#.", "..#..", ".#.#.", "#...#"),
}
_DRAWN_SMALL = {
    "a": (".##.", "...#", ".###", "#..#", ".###"),
    "e": (".##.", "#..#", "####", "#...", ".###"),
    "s": (".###", "#...", ".##.", "...#", "###."),
    "w": ("#...#", "#...#", "#.#.#", "#.#.#", ".#.#."),
}


@lru_cache(maxsize=4)  # an open font holds 350 KB, and is needed only for a new letter
def font_of(style: Style) -> ImageFont.FreeTypeFont:
    path = font_roboto.font_files[style.face]
    return ImageFont.truetype(path, style.size, layout_engine=ImageFont.Layout.BASIC)


def _ink(letter: str, style: Style, mode: str) -> tuple[Image.Image, int] | None:
    """With its rise. After an H, whose foot is the baseline: alone, it can land a pixel off."""
    size, font = style.size, font_of(style)
    image = Image.new(mode, (size * 5, size * 2))
    ImageDraw.Draw(image).text((0, size * 3 // 2), f"H      {letter}", 255, font, "ls")
    guide = image.crop((0, 0, size, image.height)).getbbox()
    image.paste(0, (0, 0, size, image.height))
    box = image.getbbox()
    return (image.crop(box), guide[3] - box[1]) if box and guide else None


@lru_cache(maxsize=1024)
def _glyph(letter: str, style: Style) -> Sprite:
    if letter in _DRAWN and (style.size <= PLAIN.size or letter != "×"):
        return Sprite.of(bitmap(*_DRAWN[letter]), 6)
    if letter in _DRAWN_SMALL and style == SMALL:
        return Sprite.of(bitmap(*_DRAWN_SMALL[letter]), 5)
    ink = _ink(letter, style, "1")
    return Sprite.of(*ink) if ink else Sprite(0, max(style.size // 5, 2), 1, 1)


@lru_cache(maxsize=512)
def lettered(words: str, style: Style) -> Sprite:
    """Spaced by their ink, since a font's own advances come out uneven in whole pixels."""
    glyphs = [_glyph(letter, style) for letter in unicodedata.normalize("NFC", words) or " "]
    gap = 1 if style.size < LOUDER.size else 2
    rise = max(glyph.rise for glyph in glyphs)
    drop = max(glyph.height - glyph.rise for glyph in glyphs)
    dots = x = 0
    for glyph in glyphs:
        dots |= glyph.at(x, rise - glyph.rise)
        x += glyph.width + gap
    return Sprite(dots, x - gap, rise + drop, rise)


def narrowed(image: Image.Image, size: tuple[int, int], threshold: int) -> Image.Image:
    grey = image.convert("L").resize(size, Image.Resampling.BOX)
    return grey.point([255 * (level >= threshold) for level in range(256)], "1")


@lru_cache(maxsize=512)
def fitted(words: str, styles: tuple[Style, ...], width: int) -> tuple[str, Sprite]:
    """In the first style that fits; else squeezed; and only past all reason, cut short."""
    for style in styles:
        sprite = lettered(words, style)
        if sprite.width <= width:
            return words, sprite
    if sprite.width * 0.45 > width and len(words) > 4:
        return fitted(f"{words[:-4]}...", styles[-1:], width)
    return words, Sprite.of(narrowed(sprite.image, (width, sprite.height), 110), sprite.rise)


@cache
def _huge(character: str) -> Image.Image:
    ink = _ink(character, Style("RobotoBold", 112), "L")
    assert ink
    return ink[0]


@cache
def digit(character: str, width: int) -> Sprite:
    """Condensed, so that three fit; in a cell of its own, so that the others never move."""
    huge, widest = _huge(character), _huge("4")
    ink = min(round(huge.width * width * 1.08 / widest.width), width)
    sprite = Sprite.of(narrowed(huge, (ink, DIGIT_HEIGHT), 128))
    return Sprite(sprite.at((width - ink) // 2, 0), width, DIGIT_HEIGHT)
