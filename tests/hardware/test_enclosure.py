"""The enclosure passes every check, and every check can fail."""

import json
from dataclasses import replace
from functools import cache

import pytest
import trimesh
from manifold3d import Manifold

from beeroclock.errors import InputError
from hardware.tools import HARDWARE, checks, face, glow, guide, openscad
from hardware.tools.enclosure import Box, same_shape
from tests.support.tools import need

pytestmark = pytest.mark.slow

BUILDS = {
    "default": {},
    "smallest": {"pi": "zero", "ring": "37", "oled": "0.96", "button": "30"},
    "largest": {"pi": "full", "ring": "50", "oled": "2.42", "button": "60"},
}
STLS = HARDWARE / "enclosure" / "stl"


@cache
def built(name):
    return Box.render(BUILDS[name])


@pytest.fixture(autouse=True)
def _openscad():
    need("openscad")


@pytest.fixture
def box():
    return built("default")


def block(corner, size):
    return Manifold.cube(size).translate(corner)


def with_solid(box, name, change):
    return replace(box, solids=box.solids | {name: change(box.solids[name])})


def with_print(box, name, change):
    return replace(box, prints=box.prints | {name: change(box.prints[name].copy())})


@pytest.mark.parametrize("build", BUILDS)
def test_the_box_has_no_faults(build):
    assert checks.faults(built(build)) == []


def test_the_choices_change_the_box():
    def width(build, part):
        left, _, _, right, _, _ = built(build).solids[part].bounding_box()
        return right - left

    assert [width("smallest", part) for part in ("pi", "ring", "oled", "button")] == pytest.approx(
        [65, 36.8, 27.5, 37], abs=0.1
    )
    assert [width("largest", part) for part in ("pi", "ring", "oled", "button")] == pytest.approx(
        [87.5, 50, 71, 61], abs=0.1
    )


def test_the_parts_list_has_the_screws_and_feet_that_the_box_takes(box):
    listed = {part["id"]: part["quantity"] for part in guide.read_parts(guide.PARTS.read_bytes())}
    screws = [part for name, part in box.solids.items() if name.endswith("screws")]

    assert sum(len(part.decompose()) for part in screws) == int(listed["screws"])
    assert len(box.solids["feet"].decompose()) == int(listed["feet"])


def test_the_committed_stls_are_what_the_source_makes(box):
    committed = {path.stem: trimesh.load_mesh(path) for path in STLS.iterdir()}

    assert committed.keys() == box.prints.keys()
    stale = [name for name, mesh in box.prints.items() if not same_shape(committed[name], mesh)]
    assert stale == [], "run scripts/hardware stl"


def test_a_slightly_different_stl_is_noticed(box):
    looser = openscad.mesh("oled_clamp", {"gap": 0.35})

    assert not same_shape(looser, box.prints["oled_clamp"])


def test_face_json_is_what_the_source_gives(box):
    assert json.loads(face.PATH.read_text("utf-8")) == face.layout(box.facts)


def test_face_json_lies_on_the_printed_face(box):
    layout = json.loads(face.PATH.read_text("utf-8"))
    plate = box.solids["face"].project()
    left, front, right, back = plate.bounds()
    openings = [hole.bounds() for hole in (plate.hull() - plate).decompose() if hole.area() > 1]
    centres = sorted([(x0 + x1) / 2 - left, back - (y0 + y1) / 2] for x0, y0, x1, y1 in openings)

    assert layout["size"] == pytest.approx([right - left, back - front])
    assert centres == [
        pytest.approx(layout[name]["centre"], abs=0.1) for name in ("knob", "oled", "button")
    ]


def test_the_cover_picture_can_still_use_the_boxs_drawing_code(box):
    assert glow.screen(box.facts).count("box {") > 300  # one for each lit pixel
    assert len(glow.letters(box.facts)) == 12


def test_an_unknown_size_is_refused_by_name():
    with pytest.raises(InputError, match=r"1\.54 is not one of"):
        openscad.facts({"oled": "1.54"})


PRINT_FAULTS = {
    "knob is not watertight": lambda mesh: trimesh.Trimesh(mesh.vertices, mesh.faces[1:]),
    "knob is in 2 pieces": lambda mesh: mesh + mesh.copy().apply_translation((50, 0, 0)),
    "knob is 192 mm long": lambda mesh: mesh.apply_scale(6),
    "of unsupported overhang": lambda mesh: mesh.apply_scale((1, -1, -1)),
}


@pytest.mark.parametrize("complaint", PRINT_FAULTS)
def test_a_planted_printing_fault_is_caught(box, complaint):
    faults = checks.faults(with_print(box, "knob", PRINT_FAULTS[complaint]))

    assert len(faults) == 1
    assert complaint in faults[0]


WINDOW, KNOB, SUMP = "(0, -62)", "(-60, -62)", block((40, -82, 0), (40, 40, 2.4))
FIT_FAULTS = [
    ("pi is not a solid", "pi", lambda _: Manifold()),
    ("base and nano overlap", "nano", lambda part: part.translate((1, 0, 0))),
    ("power_plug and usb_plug overlap", "usb_plug", lambda part: part.translate((-2, 0, 0))),
    ("shell and usb_plug overlap", "usb_plug", lambda part: part.translate((0, 22, 0))),
    ("base and card_path overlap", "base", lambda part: part + block((45, -25, 0), (5, 20, 2))),
    ("the shell catches", "shell", lambda part: part + block((-24, -15, 3), (4, 4, 2))),
    ("pi_screws has nothing to bite", "base", lambda part: part - block((30, -8, 0), (9, 9, 9))),
    ("face at (-60, 0)", "face", lambda part: part - block((-61, -1, 0), (2, 2, 99))),
    (f"face at {WINDOW}", "pane", lambda part: part.translate((6, 0, 0))),
    (f"face at {KNOB}", "face", lambda part: part.trim_by_plane((0, 0, -1), -60)),
    (f"face at {KNOB}", "knob", lambda part: part.translate((0, 12, 20))),
    ("face at (60, -62)", "base", lambda part: part - block((58, -90, 5), (4, 15, 60))),
    ("the sump under the button has no drain", "base", lambda part: part + SUMP),
    ("the floor has no drain", "base", lambda part: part + block((-80, -90, 0), (160, 140, 2))),
    ("nano is under the button", "nano", lambda part: part.translate((30, 10, 0))),
    ("pi is less than 4 mm off the floor", "pi", lambda part: part.translate((0, 0, -2))),
    ("pi is less than 4 mm off the floor", "pi", lambda part: part.translate((0, 0, -5))),
    ("shine into 11 wells", "shell", lambda part: part - block((24, 4, 30), (4, 6, 20))),
    ("has 0 LEDs", "leds", lambda part: part.rotate((0, 0, 15))),
    ("and 0 discs", "face", lambda part: part.translate((2, 0, 0))),
]


@pytest.mark.parametrize(
    ("complaint", "name", "change"), FIT_FAULTS, ids=[f[0] for f in FIT_FAULTS]
)
def test_a_planted_fitting_fault_is_caught(box, complaint, name, change):
    faults = checks.faults(with_solid(box, name, change))

    assert [fault for fault in faults if complaint in fault], faults
