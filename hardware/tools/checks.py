"""What could be wrong with a box. Each check yields one sentence for each fault it finds."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from manifold3d import CrossSection, JoinType, Manifold

from .enclosure import ON_THE_SHELL, Box

BED = 180  # mm each way
STEEPEST_OVERHANG = 45  # degrees from the vertical
TOUCHING = 0.5  # mm³ of overlap that is only rounding, between parts that rest on each other
BOARDS = ("pi", "nano", "ring", "oled", "encoder", "piezo")
DRY_HEIGHT = 4  # mm between the floor and the lowest board
GLUE_RIM = 2  # mm of pane all round the window


def faults(box: Box) -> list[str]:
    checks = (leaks, oversize, overhangs, collisions, loose_screws, snags, spills, crosstalk)
    return [fault for check in checks for fault in check(box)]


def leaks(box: Box) -> Iterator[str]:
    for name, mesh in box.prints.items():
        if not mesh.is_volume:
            yield f"{name} is not watertight"
        elif mesh.body_count != 1:
            yield f"{name} is in {mesh.body_count} pieces"
    # A leaky mesh makes an empty solid, which would collide with nothing.
    yield from (f"{name} is not a solid" for name, part in box.solids.items() if part.is_empty())


def oversize(box: Box) -> Iterator[str]:
    for name, mesh in box.prints.items():
        if mesh.extents.max() > BED:
            yield f"{name} is {mesh.extents.max():.0f} mm long, and the bed is {BED}"


def overhangs(box: Box) -> Iterator[str]:
    """Stricter than a printer: even a short bridge counts."""
    for name, mesh in box.prints.items():
        steep = mesh.face_normals[:, 2] < -np.sin(np.radians(STEEPEST_OVERHANG + 0.5))
        in_the_air = mesh.triangles[:, :, 2].max(axis=1) > mesh.bounds[0, 2] + 0.01
        area = mesh.area_faces[steep & in_the_air].sum()
        if area > 0.1:
            yield f"{name} has {area:.1f} mm² of unsupported overhang"


def collisions(box: Box) -> Iterator[str]:
    for (first, a), (second, b) in combinations(box.solids.items(), 2):
        if (overlap := (a ^ b).volume()) > TOUCHING:
            yield f"{first} and {second} overlap by {overlap:.1f} mm³"


def loose_screws(box: Box) -> Iterator[str]:
    """A screw in a pilot hole, moved sideways by the depth of its thread, is cutting plastic."""
    plastic = _together(box, ("shell", "base"))
    for name in ("base_screws", "pi_screws", "clamp_screws"):
        screws = box.solids[name].translate((0.55, 0, 0)).decompose()
        if any((screw ^ plastic).volume() < 1 for screw in screws):
            yield f"one of {name} has nothing to bite"


def snags(box: Box) -> Iterator[str]:
    """The loaded shell has to come straight down over the loaded base."""
    upper = _together(box, ON_THE_SHELL)
    lower = _together(box, tuple(box.solids.keys() - ON_THE_SHELL))
    for lift in range(3, int(box.facts["levels"]["deck"]), 3):
        if (upper.translate((0, 0, lift)) ^ lower).volume() > TOUCHING:
            yield f"the shell catches on something {lift} mm before it is closed"
            return


def spills(box: Box) -> Iterator[str]:
    """Follow beer down through every hole in the face."""
    levels, face, base = box.facts["levels"], box.solids["face"], box.solids["base"]
    glued = _shrunk(box.solids["pane"].project(), GLUE_RIM)
    collared = _holes(face.slice(levels["face"] + 3)) ^ _shrunk(box.solids["knob"].project(), 2)
    floor = base.slice(levels["floor"] / 2)
    sump = _holes(base.slice(levels["floor"] + 15))
    for hole in _holes(face.project()).decompose():
        if all((hole - guard).area() > 0.1 for guard in (glued, collared, sump)):
            yield f"beer gets in through the face at {_middle(hole)}"
    if (sump - floor).area() < 20:
        yield "the sump under the button has no drain"
    if (_holes(floor) - sump).area() < 100:
        yield "the floor has no drain"
    for name in BOARDS:
        board = box.solids[name]
        if (board.project() ^ sump).area() > 0:
            yield f"{name} is under the button"
        # A tenth is allowed for the Nano's programming pins, which hang lower.
        wet = board.trim_by_plane((0, 0, -1), -levels["floor"] - DRY_HEIGHT).project().area()
        if wet > board.project().area() / 10:
            yield f"{name} is less than {DRY_HEIGHT} mm off the floor"


def crosstalk(box: Box) -> Iterator[str]:
    """Each of twelve closed wells must hold one LED and the whole of one disc."""
    levels, shell = box.facts["levels"], box.solids["shell"]
    leds = box.solids["leds"].project().decompose()
    white = _holes(box.solids["face"].slice(levels["diffuser"] + 0.1))
    discs = [
        patch
        for patch in (white - _holes(box.solids["face"].project())).decompose()
        if np.hypot(*_middle(patch)) > 20  # not the foam on the mug
    ]
    *wells, _inside_the_walls = sorted(
        _each_hole(shell.slice(levels["wells"] + 1)), key=CrossSection.area
    )
    lit = [well for well in wells if any((led ^ well).area() > 0 for led in leds)]
    if len(lit) != 12:
        yield f"the twelve LEDs shine into {len(lit)} wells"
    for well in lit:
        inside = [led for led in leds if (led ^ well).area() > 0.8 * led.area()]
        shown = [disc for disc in discs if (disc - well).area() < 0.1]
        if (len(inside), len(shown)) != (1, 1):
            yield f"the well at {_middle(well)} has {len(inside)} LEDs and {len(shown)} discs"


def _together(box: Box, names: tuple[str, ...]) -> Manifold:
    return sum((box.solids[name] for name in names), Manifold())


def _each_hole(drawing: CrossSection) -> list[CrossSection]:
    """The drawing's holes, filled in. A hole runs clockwise, so on its own it encloses nothing."""
    rings = [ring for ring in drawing.to_polygons() if CrossSection([ring]).is_empty()]
    return [CrossSection([ring[::-1].copy()]) for ring in rings]


def _holes(drawing: CrossSection) -> CrossSection:
    return sum(_each_hole(drawing), CrossSection())


def _shrunk(drawing: CrossSection, by: float) -> CrossSection:
    return drawing.offset(-by, JoinType.Miter)


def _middle(drawing: CrossSection) -> tuple[int, int]:
    left, front, right, back = drawing.bounds()
    return round((left + right) / 2), round((front + back) / 2)
