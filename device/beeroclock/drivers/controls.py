"""The knob and the dice button: edges in, gestures out."""

import math
from collections import deque
from collections.abc import Callable

from gpiozero import Factory

from beeroclock.drivers.encoder import Encoder
from beeroclock.drivers.pins import Edge, Inputs
from beeroclock.drivers.switch import Switch
from beeroclock.settings import EncoderSettings, PinSettings
from beeroclock.signals import Clock, Gesture

HOLD = 0.8
NUDGE_BEFORE = 0.08  # a lone detent this soon before a push came from the pushing hand
NUDGE_AFTER = 0.1  # and so did any detent this soon after the release
LONE = 0.15  # a detent is lone if the one before is older than this
STUCK = 5.0  # a knob down for this long is stuck, and must still be able to turn
LATE = 0.25  # how long to wait for an edge that a pin's level says is on its way
_LOOK_AGAIN = 0.002


class Controls:
    """Pin callbacks only queue edges and call `wake`; `poll` decodes them on the caller's loop.

    Decoding goes by the time at which each edge happened, so a late poll changes nothing.
    """

    def __init__(
        self,
        pins: PinSettings,
        encoder: EncoderSettings,
        factory: Factory,
        clock: Clock,
        wake: Callable[[], None],
    ) -> None:
        self._clock = clock
        self._wake = wake
        self._edges: deque[Edge] = deque()
        names = ("encoder_a", "encoder_b", "knob_switch", "dice")
        self._inputs = Inputs({n: getattr(pins, n) for n in names}, factory, clock, self._queue)
        a, b, knob, dice = (self._inputs.closed_at_start[name] for name in names)
        self._encoder = Encoder(encoder, a, b)
        self._knob = Switch(knob, clock())
        self._dice = Switch(dice, clock())
        self._switches = {"knob_switch": self._knob, "dice": self._dice}

        self._gestures: list[Gesture] = []
        self._hold_at = math.inf  # while the knob is down and has not yet meant anything
        self._turned_at = -math.inf
        self._lone_turn: Gesture | None = None  # the last gesture, if a push could take it back
        self._doubtful: list[Gesture] = []  # turns made while the knob may be going down
        self._awaited: dict[str, float] = {}  # since when a pin has been ahead of its edges
        self._deadline: float | None = None
        self._calm = True

    def poll(self) -> list[Gesture]:
        self._calm = False
        now = self._clock()
        while self._edges:
            self._take(self._edges.popleft())
        if self._edges_are_complete(now):
            self._advance(now)
        gestures, self._gestures = self._gestures, []
        self._plan(now, bool(gestures))
        return gestures

    def deadline(self) -> float | None:
        """The time at which `poll` is due even if no edge comes."""
        return self._deadline

    def adjust(self, encoder: EncoderSettings) -> None:
        self._encoder.settings = encoder

    @property
    def settled(self) -> bool:
        """No edge is waiting, no timer is running, and the loop is back from the last gesture."""
        return not self._edges and self._calm

    @property
    def quarter_steps(self) -> int:
        return self._encoder.quarter_steps

    @property
    def alive(self) -> bool:
        return self._inputs.alive

    def close(self) -> None:
        self._inputs.close()

    def _queue(self, edge: Edge) -> None:
        self._edges.append(edge)
        self._wake()

    def _take(self, edge: Edge) -> None:
        self._advance(edge.time)
        if edge.pin in self._switches:
            self._switches[edge.pin].edge(edge.closed, edge.time)
            self._awaited.pop(edge.pin, None)
        elif detent := self._encoder.edge(int(edge.pin == "encoder_b"), edge.closed):
            self._turn(Gesture("turn", detent, edge.time))

    def _edges_are_complete(self, now: float) -> bool:
        """Before a timer runs out, check that the edge that would stop it is not on its way."""
        for name, switch in self._switches.items():
            timing = switch.undecided or (switch is self._knob and self._hold_at < math.inf)
            if not timing or self._inputs.closed(name) == switch.closed:
                self._awaited.pop(name, None)
            elif now >= self._awaited.setdefault(name, now) + LATE:
                switch.edge(not switch.closed, self._awaited.pop(name))  # it was lost
        return not self._awaited and not self._edges

    def _advance(self, time: float) -> None:
        """Conclude whatever follows from nothing having moved until `time`."""
        if self._dice.decide(time) and self._dice.down:
            self._report(Gesture("dice", began=self._dice.pressed_at))
        if self._knob.decide(time):
            if self._knob.down:
                self._knob_went_down()
            elif self._hold_at < math.inf:
                self._finish_press(Gesture("push", began=self._knob.pressed_at))
        if time >= self._hold_due():
            self._finish_press(Gesture("hold", began=self._knob.pressed_at))
        if self._doubtful and not self._knob.undecided:
            turns, self._doubtful = self._doubtful, []
            for turn in turns:
                self._turn(turn)

    def _hold_due(self) -> float:
        return max(self._hold_at, self._knob.steady_at) if self._knob.closed else math.inf

    def _knob_went_down(self) -> None:
        pressed_at, turn = self._knob.pressed_at, self._lone_turn
        self._hold_at = pressed_at + HOLD
        self._doubtful.clear()
        if turn and pressed_at < turn.began + NUDGE_BEFORE:
            self._report(turn._replace(kind="nudge"))

    def _finish_press(self, gesture: Gesture) -> None:
        self._hold_at = math.inf
        self._report(gesture)

    def _turn(self, turn: Gesture) -> None:
        knob = self._knob
        pushing = knob.down and turn.began < knob.pressed_at + STUCK
        if pushing or turn.began < knob.released_at + NUDGE_AFTER:
            return
        if knob.undecided:
            self._doubtful.append(turn)
            return
        self._report(turn)
        if turn.began > self._turned_at + LONE:
            self._lone_turn = turn
        self._turned_at = turn.began

    def _report(self, gesture: Gesture) -> None:
        self._lone_turn = None
        self._gestures.append(gesture)

    def _plan(self, now: float, reported: bool) -> None:
        guards = [self._knob.released_at + NUDGE_AFTER]
        if self._lone_turn:
            guards.append(self._lone_turn.began + NUDGE_BEFORE)
        timers = [end for end in guards if end > now]
        timers += [switch.steady_at for switch in self._switches.values() if switch.undecided]
        if self._awaited or self._doubtful or (reported and not timers):
            timers.append(now + _LOOK_AGAIN)
        due = min([*timers, self._hold_due()])
        self._deadline = None if due == math.inf else due if due > now else now + _LOOK_AGAIN
        self._calm = not timers
