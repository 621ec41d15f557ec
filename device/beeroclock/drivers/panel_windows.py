"""Finds the cheapest parts of a panel's memory to rewrite.

That memory is eight pages of 128 bytes, and each byte is a column of eight pixels, top in bit 0.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image

WIDTH, PAGES = 128, 8
Pages = Sequence[bytes]

# What a write costs on the bus beyond its pixels: two addresses, two control bytes, the commands.
RUN_COST = 7
RECTANGLE_COST = 10


class Window(NamedTuple):
    """Columns and pages; `right` and `bottom` are just outside."""

    left: int
    right: int
    top: int
    bottom: int


def pack(image: Image.Image, upside_down: bool) -> Pages:
    # A quarter turn makes each column a row, which Pillow packs eight pixels to the byte.
    turn = Image.Transpose.ROTATE_90 if upside_down else Image.Transpose.ROTATE_270
    columns = image.transpose(turn).tobytes()
    return [columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)]


def runs(old: Pages | None, new: Pages, cost: int = RUN_COST) -> Iterator[Window]:
    """The changes within each page, joined across any gap that is cheaper to send than to skip."""
    run = re.compile(rb"[^\0]+(?:\0{1,%d}[^\0]+)*" % cost)
    for page in range(PAGES):
        if old is None:
            yield Window(0, WIDTH, page, page + 1)
        elif old[page] != new[page]:
            changes = int.from_bytes(old[page]) ^ int.from_bytes(new[page])
            for match in run.finditer(changes.to_bytes(WIDTH)):
                yield Window(match.start(), match.end(), page, page + 1)


def rectangles(old: Pages | None, new: Pages) -> list[Window]:
    """The changes, with runs joined into rectangles wherever that saves bytes."""
    windows: list[Window] = []
    for window in runs(old, new, RECTANGLE_COST):
        for other in windows[::-1]:
            if other.bottom >= window.top:
                joined = _around(window, other)
                if _cost(joined) <= _cost(window) + _cost(other):
                    windows.remove(other)
                    window = joined
        windows.append(window)
    if len(windows) > 1 and _cost(whole := _around(*windows)) <= sum(map(_cost, windows)):
        return [whole]
    return windows


def _around(*windows: Window) -> Window:
    lefts, rights, tops, bottoms = zip(*windows, strict=True)
    return Window(min(lefts), max(rights), min(tops), max(bottoms))


def _cost(window: Window) -> int:
    return RECTANGLE_COST + (window.right - window.left) * (window.bottom - window.top)
