from random import Random

import pytest

from beeroclock.party.records import referee
from beeroclock.screens.navigator import Place
from beeroclock.screens.welcome import same_party
from tests.support.games import SIX, blackout, clock
from tests.support.monkey import DICE, place_for, wander

STARTS = [None, clock(players=SIX), blackout(players=SIX), clock(players=SIX[:2]), blackout()]


def dice_until(place, over):
    for _ in range(2000):
        if place.party.match and (place.party.now.game.awaiting is None) == over:
            return place
        place = place.respond(DICE, 0)
        if place.switching_off:  # the monkey left the pointer on "Yes"; switch on again
            place = Place.at(place.party, same_party)
    raise AssertionError(f"wedged at {place.scene}")


@pytest.mark.parametrize("seed", range(40))
def test_no_gestures_crash_or_wedge_the_screens_and_dice_alone_always_ends_a_game(seed):
    luck = Random(seed)
    place = place_for(STARTS[seed % len(STARTS)], seed)

    for _ in range(4):
        for place in wander(place, luck, luck.randrange(600)):  # noqa: B020
            assert place.scene.body
        finished = dice_until(dice_until(place, over=False), over=True).party.open

        assert referee(finished.record()).now.position() == finished.now.position()
