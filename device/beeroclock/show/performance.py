"""A scene over time: the suspense before it, its flourish, and then rest."""

from itertools import accumulate
from typing import NamedTuple

from beeroclock.screens.scene import Face, Figure, Pips, Poster, Reveal, Scene, Tumble, Walk
from beeroclock.show import lights, tunes
from beeroclock.signals import Colours

FRAME = 1 / 60
LONGEST_REVEAL = 1.95
SAVE_PATIENCE = 1.0  # after this long the result is shown, saved or not
FLOURISH = 0.6

_COUNTING = 0.25
_TUMBLING = 0.7
_TUMBLE_STEP = 0.1
_CARD_ALONE = 0.3
_SPACE = 0.08
_CREEP = {12: 3.0, 11: 1.8, 1: 1.8}  # how much longer the steps near the Queen take
_TICK = 0.4  # of a step


class Frame(NamedTuple):
    scene: Scene | None  # None: leave the panel as it is
    colours: Colours
    hertz: int | None = None
    moving: bool = False  # another frame is due in 1/60 s
    revealing: bool = False


class Performance:
    def __init__(self, scene: Scene, began: float, reveal: Reveal | None = None) -> None:
        self.scene = scene
        self._began = began
        self._reveal = reveal
        self._committed: float | None = None

    def commit(self, now: float) -> None:
        """What this scene tells is on disk, so it may be shown."""
        if self._committed is None:
            self._committed = now - self._began

    @property
    def committed(self) -> bool:
        return self._committed is not None

    def frame(self, now: float) -> Frame:
        seconds, reveal = now - self._began, self._reveal
        if seconds >= SAVE_PATIENCE:
            self.commit(self._began + SAVE_PATIENCE)
        suspense = reveal.suspense if reveal else None
        least = _COUNTING if isinstance(suspense, Walk) else _TUMBLING if suspense else 0.0
        if self._committed is None or seconds < least:
            return _waiting(suspense, seconds)
        shown = max(least, self._committed)
        if isinstance(suspense, Walk):
            ends = _timetable(suspense.face, LONGEST_REVEAL - FLOURISH - shown)
            if seconds - shown < ends[-1]:
                return _walking(suspense, ends, seconds - shown)
            shown += ends[-1]
        return self._showing(seconds - shown)

    def _showing(self, seconds: float) -> Frame:
        scene, reveal, face = self.scene, self._reveal, self.scene.lights
        colours = lights.at_rest(face)
        if reveal and seconds < FLOURISH:
            colours = lights.flourish(reveal.moment, seconds / FLOURISH, colours)
            return Frame(
                scene, colours, tunes.note_at(tunes.TUNES[reveal.moment], seconds), True, True
            )
        if not reveal and isinstance(face, Face) and face.replay and face.path:
            ends = _timetable(face, LONGEST_REVEAL)
            if seconds < ends[-1]:
                return Frame(scene, lights.walking(face, _spaces(ends, seconds)), moving=True)
        hertz = tunes.note_at(tunes.TUNES["plain"], seconds) if scene.chirp else None
        return Frame(scene, colours, hertz, moving=hertz is not None)


def _waiting(suspense: Walk | Tumble | None, seconds: float) -> Frame:
    """Nothing here gives the result away."""
    beat = int(seconds / _TUMBLE_STEP)
    rattle = tunes.tick(beat * 5 % 7) if seconds % _TUMBLE_STEP < FRAME * 1.5 else None
    if isinstance(suspense, Walk):
        before = Face(suspense.face.start, frozen=suspense.face.frozen)
        scene = Scene(suspense.name, Poster("FLIP", "", "pile"))
        return Frame(scene, lights.at_rest(before), rattle, True, True)
    if isinstance(suspense, Tumble):
        dice = tuple(
            (beat * (place * 4 + 1) + beat // 2 * 2 + place) % 6 + 1 if face is None else face
            for place, face in enumerate(suspense.dice)
        )
        scene = Scene(suspense.name, Poster("", "", Pips(dice)))
        return Frame(scene, lights.spinning(seconds), rattle, True, True)
    return Frame(None, (), None, True, True)


def _timetable(face: Face, longest: float) -> list[float]:
    """When the marker sets off, and when it reaches each stop."""
    ends = list(accumulate((_SPACE * _CREEP.get(s, 1.0) for s in face.path), initial=_CARD_ALONE))
    hurry = min(longest / ends[-1], 1.0)
    return [end * hurry for end in ends]


def _spaces(ends: list[float], seconds: float) -> float:
    done = sum(end <= seconds for end in ends) - 1
    return done + (seconds - ends[done]) / (ends[done + 1] - ends[done]) if done >= 0 else 0.0


def _walking(walk: Walk, ends: list[float], seconds: float) -> Frame:
    spaces = _spaces(ends, seconds)
    counted = round(spaces)
    if walk.face.path:
        scene = Scene(walk.name, Figure("WALK", counted, "spaces", walk.card))
    else:
        scene = Scene(walk.name, Poster("...", "", walk.card))
    hertz = tunes.tick(counted) if 0.5 <= spaces % 1 < 0.5 + _TICK else None
    return Frame(scene, lights.walking(walk.face, spaces), hertz, True, True)
