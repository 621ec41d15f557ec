"""A panel-sized image that remembers which words were put on it, and where."""

from typing import Literal

from PIL import Image

from beeroclock.show.lettering import Style, digit, fitted

WIDTH, HEIGHT = 128, 64

Align = Literal["left", "centre", "right"]


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.words: list[str] = []

    def put(self, sprite: Image.Image, x: int, y: int) -> None:
        self.image.paste(255, (x, y), sprite)

    def fill(self, left: int, top: int, right: int, bottom: int) -> None:
        self.image.paste(255, (left, top, right, bottom))

    def invert(self, top: int, bottom: int) -> None:
        band = (0, top, WIDTH, bottom)
        self.image.paste(self.image.crop(band).point([255] + [0] * 255), band)

    def write(
        self,
        words: str,
        styles: tuple[Style, ...],
        baseline: int,
        left: int = 0,
        right: int = WIDTH,
        align: Align = "left",
    ) -> int:
        """Fit the words between `left` and `right`. Returns the width that they took."""
        if not words:
            return 0
        shown, (sprite, rise) = fitted(words, styles, right - left)
        slack = right - left - sprite.width
        x = left + {"left": 0, "centre": slack // 2, "right": slack}[align]
        # An accent on a capital moves the word down rather than off the top.
        self.put(sprite, x, min(max(baseline - rise, 0), HEIGHT - sprite.height))
        self.words.append(shown)
        return sprite.width

    def write_number(self, digits: str, pitch: int, left: int, top: int) -> None:
        """In big digits, each in a cell `pitch` wide."""
        for place, character in enumerate(digits):
            self.put(digit(character, pitch - 2), left + place * pitch + 2, top)
        self.words.append(digits)
