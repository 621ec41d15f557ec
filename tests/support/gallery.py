"""Draws the tour: the reference pictures, and the manual's gallery. Run by scripts/gallery."""

import math
import shutil
import tempfile
from pathlib import Path

import font_roboto
from PIL import Image, ImageDraw, ImageFont

from tests.support.box import Box
from tests.support.tools import ROOT
from tests.support.tour import TOUR

REFERENCES = ROOT / "tests" / "show" / "pictures"
_COLUMNS, _CELL = 3, (392, 176)


def tile(name, panel, colours):
    """The panel's own pixels at twice their size, beside the ring's."""
    image = Image.new("RGB", _CELL, "#1c1a18")
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((6, 6, 277, 149), 5, "black")
    image.paste("#dff3ff", (14, 14), panel.convert("1").resize((256, 128)))
    for o_clock, levels in colours.items():
        angle = o_clock * math.pi / 6
        x, y = 334 + 40 * math.sin(angle), 78 - 40 * math.cos(angle)
        seen = tuple(min(round(255 * (level / 153) ** (1 / 2.2)), 255) for level in levels)
        pen.ellipse((x - 7, y - 7, x + 7, y + 7), seen, "#3a3632")
    font = ImageFont.truetype(font_roboto.font_files["Roboto"], 14)
    pen.text((8, 153), name.replace("-", " "), "#b9b0a5", font)
    return image


def main():
    shutil.rmtree(REFERENCES, ignore_errors=True)
    REFERENCES.mkdir(parents=True)
    page = [
        "# Gallery\n",
        "The panel's pixels and the ring's colours, decoded from the bytes that the drivers sent "
        "to mock hardware. `scripts/gallery` draws this page and the tests' reference pictures.\n",
    ]
    for heading, walk in TOUR.items():
        tiles = []
        with tempfile.TemporaryDirectory() as data, Box(Path(data)) as box:
            for name, _ in walk(box):
                box.panel.image().save(REFERENCES / f"{name}.png")
                tiles.append(tile(name, box.panel.image(), box.colours))
        rows = math.ceil(len(tiles) / _COLUMNS)
        sheet = Image.new("RGB", (_CELL[0] * _COLUMNS, _CELL[1] * rows), "#1c1a18")
        for place, image in enumerate(tiles):
            sheet.paste(image, (place % _COLUMNS * _CELL[0], place // _COLUMNS * _CELL[1]))
        file = f"images/screens-{walk.__name__.replace('_', '-')}.png"
        sheet.save(ROOT / "docs" / file, optimize=True)
        page.append(f"## {heading}\n\n![{heading}]({file})\n")
    (ROOT / "docs" / "gallery.md").write_text("\n".join(page))


if __name__ == "__main__":
    main()
