"""The box itself: brightness, volume, where the seat lights point, and switching off."""

from collections.abc import Callable

from msgspec.structs import replace

from beeroclock.party.memory import LOUDEST
from beeroclock.party.night import Party
from beeroclock.screens.scene import Figure, Poster, Scene, Seats
from beeroclock.screens.screen import Action, Change, Route, Screen
from beeroclock.screens.seat_map import pointing
from beeroclock.screens.self_test import walk_through
from beeroclock.screens.widgets import Item, Notice, menu

_ALL_LIT = Seats(drinking=tuple(range(1, 13)))

SWITCHING_OFF = Notice(
    Scene(
        "Switching off",
        Poster("WAIT 30 s", "for the Pi's green light to stop"),
        "Then pull the plug.",
    ),
    Route.OFF,
)
CANNOT_SWITCH_OFF = Notice(
    Scene("Can't switch off", Poster("SORRY", "not run by systemd", "warning"), "DICE: back"),
    Route.BACK,
)


class Tuner(Screen, frozen=True):
    """A setting that takes effect while the knob turns."""

    draw: Callable[[Party], Scene]
    tune: Callable[[Party, int], Party]

    def scene(self, party: Party) -> Scene:
        return self.draw(party)

    def turn(self, party: Party, detents: int) -> Action:
        return Change(self.tune(party, detents), replace(self))

    def dice(self, party: Party) -> Action:
        return Route.BACK


def _brighten(party: Party, detents: int) -> Party:
    tenths = round(party.settings.ring.brightness / 10) + detents
    return party.remember(brightness=min(max(tenths, 1), 10) * 10)


def _brightness(party: Party) -> Scene:
    figure = Figure("LIGHT", party.settings.ring.brightness, detail="percent")
    return Scene("Brightness", figure, "DICE: OK", lights=_ALL_LIT)


def _louder(party: Party, detents: int) -> Party:
    return party.remember(volume=min(max(party.memory.volume + detents, 0), LOUDEST))


def _volume(party: Party) -> Scene:
    volume = party.memory.volume
    figure = Figure("SOUND", volume, detail=f"of {LOUDEST}" if volume else "muted")
    return Scene("Volume", figure, "DICE: OK", chirp=True)


def _swing(party: Party, detents: int) -> Party:
    return party.remember(aim=(party.memory.aim + detents) % 12)


def _aim(party: Party) -> Scene:
    table = party.match and party.now.table
    name = table.name(table.present[0]) if table else "seat 1"
    lights = pointing(party, len(table.present) if table else 1, 0)
    return Scene("Turn the light to", Poster(name, "", "seat"), "DICE: done", lights=lights)


def menu_items(party: Party) -> list[Item]:
    confirm = [Item("No", Route.BACK), Item("Yes, switch off", Route.OFF, hint="the game is kept")]
    return [
        Item("Aim seat lights", Tuner(_aim, _swing), hint="after turning the box"),
        Item("Brightness", Tuner(_brightness, _brighten), f"{party.settings.ring.brightness}%"),
        Item("Volume", Tuner(_volume, _louder), str(party.memory.volume or "off")),
        Item("Self-test", walk_through(Route.BACK)),
        Item("Switch off", menu("Switch off?", confirm)),
    ]
