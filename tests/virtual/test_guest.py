"""The server's hand against the real driver, which decodes afterwards from the edges' times."""

import asyncio
import time

import pytest

from beeroclock.drivers.controls import Controls
from beeroclock.settings import Settings
from beeroclock.virtual import guest as guest_module
from beeroclock.virtual.guest import Guest
from beeroclock.virtual.pins import Hands, MockPins


def felt(doings):
    settings, pins = Settings(), MockPins(time.monotonic)
    guest = Guest(Hands(settings, pins))
    controls = Controls(settings.pins, settings.encoder, pins, time.monotonic, lambda: None)
    asyncio.run(doings(guest))
    time.sleep(0.02)
    return [each.detents if each.kind == "turn" else each.kind for each in controls.poll()]


def test_turns_and_presses_back_to_back_all_count():
    async def doings(guest):
        await guest.turn(1)
        await guest.press("knob", 0.02)
        await guest.turn(-2)
        await guest.press("knob", 0.01)
        await guest.press("knob", 0.01)
        await guest.press("dice", 0.02)
        await guest.press("dice", 0.02)

    assert felt(doings) == [1, "push", -1, -1, "push", "push", "dice", "dice"]


def test_presses_sent_at_once_take_turns():
    async def doings(guest):
        await asyncio.gather(*(guest.press("dice", 0.02) for _ in range(3)))

    assert felt(doings) == ["dice"] * 3


@pytest.mark.parametrize("button", ["dice", "knob"])
def test_a_glitch_stays_a_glitch_however_busy_the_machine_is(button):
    async def doings(guest):
        asyncio.get_running_loop().call_soon(time.sleep, 0.05)
        await guest.press(button, 0.001)

    assert felt(doings) == []


def test_a_down_and_an_up_that_arrive_together_are_a_press():
    async def doings(guest):
        for down in (True, True, False, False, True, False):
            await guest.hold("dice", down)

    assert felt(doings) == ["dice", "dice"]


def test_a_button_that_nobody_lets_go_of_comes_up(monkeypatch):
    monkeypatch.setattr(guest_module, "LEASE", 0.05)

    async def doings(guest):
        await guest.hold("dice", True)
        await asyncio.sleep(0.1)
        await guest.hold("dice", True)

    assert felt(doings) == ["dice", "dice"]
