"""The ring's colours. Meaning is carried by motion and by blue against amber."""

import math
from functools import lru_cache

from beeroclock.screens.scene import Face, Lights, Moment
from beeroclock.signals import Colour, Colours

DARK = (0, 0, 0)
WHITE = (255, 245, 225)  # the marker, and whoever is pointed at; nothing else adds up to as much
AMBER = (255, 140, 0)
BLUE = (0, 90, 255)
ICE = (90, 190, 255)
QUEEN = 12
IDLE_STEP = 2.0  # seconds; slow enough to cost a resting box nothing


def _mix(under: Colour, over: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(under, over, strict=True))
    return red, green, blue


def _dim(colour: Colour, share: float) -> Colour:
    return _mix(DARK, colour, share)


def _ring(colours: dict[int, Colour], rest: Colour = DARK) -> Colours:
    return tuple(colours.get(o_clock, rest) for o_clock in range(1, 13))


@lru_cache(maxsize=32)
def at_rest(lights: Lights) -> Colours:
    if isinstance(lights, Face):
        return walking(lights, len(lights.path))
    colours = dict.fromkeys(lights.taken, _dim(BLUE, 0.5)) | dict.fromkeys(lights.drinking, AMBER)
    for spot in lights.pointed:
        colours[spot] = _mix(AMBER, WHITE, 0.35) if spot in lights.drinking else WHITE
    return _ring(colours, DARK if colours else _dim(AMBER, 0.25))  # never so dark as to look dead


def walking(face: Face, spaces: float) -> Colours:
    """The face with the marker this far along its walk, gliding between two LEDs."""
    stops = (face.start, *face.path) if face.path else (face.marker,)
    done = min(int(spaces), len(stops) - 1)
    rest = _dim(ICE, 0.3) if face.frozen else DARK
    colours = {
        stop: _dim(BLUE, 0.6 - 0.025 * (done - age)) for age, stop in enumerate(stops[:done])
    }
    colours[QUEEN] = AMBER
    onward = spaces - done if done < len(stops) - 1 else 0.0
    for stop, share in zip(stops[done : done + 2], (1 - onward, onward), strict=False):
        # On the Queen the marker keeps some of her colour, so she is still marked.
        marker = _mix(AMBER, WHITE, 0.6) if stop == QUEEN else WHITE
        colours[stop] = _mix(
            colours.get(stop, _dim(BLUE, 0.6) if share < 1 else rest), marker, share
        )
    return _ring(colours, rest)


def _comet(head: float, colour: Colour, tail: float = 4.0) -> Colours:
    return tuple(_dim(colour, max(1 - (head - spot) % 12 / tail, 0)) for spot in range(1, 13))


def spinning(seconds: float) -> Colours:
    return _comet(seconds * 12, BLUE)


def idling(seconds: float) -> Colours:
    """A slow second hand."""
    return _comet(seconds // IDLE_STEP, _dim(AMBER, 0.5), 3)


def flourish(moment: Moment, progress: float, under: Colours) -> Colours:
    """One swell over the scene's own lights, from 0 to 1. It only adds light, so nothing blinks."""
    match moment:
        case "freeze":
            over = tuple(_dim(ICE, min(progress * 14 / (abs(s - 6) + 1), 1)) for s in range(1, 13))
        case "toast":  # two lights meet at the top, like glasses
            over = _both_ways(6 + progress * 6, AMBER, AMBER)
        case "duel":
            over = _both_ways(6 + progress * 6, AMBER, BLUE)
        case "give":
            over = _both_ways(12 + progress * 6, AMBER, AMBER)
        case "undo":
            over = _comet(progress * 12, BLUE)[::-1]
        case "award":
            over = _comet(progress * 12, AMBER, 8)
        case "last-can" | "apocalypse":
            over = (AMBER if moment == "last-can" else (255, 50, 0),) * 12
        case "water":
            over = (BLUE,) * 12
        case "plain":
            return under
    swell = min(math.sin(math.pi * progress) * 1.6, 1)
    pairs = zip(under, over, strict=True)
    return tuple(_mix(below, max(below, above, key=sum), swell) for below, above in pairs)


def _both_ways(head: float, clockwise: Colour, anticlockwise: Colour) -> Colours:
    one, other = _comet(head, clockwise, 3), _comet(head, anticlockwise, 3)
    return tuple(max(one[led], other[(10 - led) % 12], key=sum) for led in range(12))
