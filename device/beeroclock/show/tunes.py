"""What the piezo plays. It is loudest from 2 to 4 kHz, so the tunes keep near there."""

from beeroclock.screens.scene import Moment

Tune = tuple[tuple[int | None, float], ...]  # hertz, or None for a rest; seconds

G6, A6, C7, D7, E7, G7, A7, C8 = 1568, 1760, 2093, 2349, 2637, 3136, 3520, 4186

TUNES: dict[Moment, Tune] = {
    "plain": ((E7, 0.07),),
    "give": ((C7, 0.08), (E7, 0.08), (G7, 0.14)),
    "freeze": ((C8, 0.06), (G7, 0.08), (E7, 0.11), (C7, 0.14), (G6, 0.19)),
    "toast": ((C8, 0.05), (None, 0.08), (C8, 0.25)),
    "duel": ((A6, 0.07), (D7, 0.07), (A6, 0.07), (D7, 0.07), (A6, 0.22)),
    "last-can": ((G7, 0.18), (None, 0.06), (G7, 0.18), (None, 0.06), (G7, 0.1)),
    "apocalypse": ((A6, 0.1), (A7, 0.1), (A6, 0.1), (A7, 0.1), (G6, 0.19)),
    "award": ((G6, 0.08), (C7, 0.08), (E7, 0.08), (G7, 0.12), (E7, 0.06), (G7, 0.17)),
    "undo": ((G7, 0.07), (E7, 0.07), (C7, 0.12)),
    "water": ((D7, 0.05), (A7, 0.06), (None, 0.1), (E7, 0.05), (C8, 0.06)),
}


def note_at(tune: Tune, seconds: float) -> int | None:
    for hertz, length in tune:
        if seconds < length:
            return hertz
        seconds -= length
    return None


def tick(space: int) -> int:
    """Each space of a walk is a little higher than the last."""
    return round(C7 * 2 ** (space / 14))
