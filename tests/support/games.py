"""Short ways to set a game up."""

from random import Random

from beeroclock.games.cards import RANKS, SUITS
from beeroclock.party.plan import Plan
from beeroclock.party.records import referee

THREE = ["Ana", "Ben", "Cy"]
SIX = [*THREE, "Dee", "Eli", "Flo"]


def stacked(*top):
    """A legal pile with these cards on top. Picking 1 every time flips them in order."""
    rest = []
    for rank in RANKS:
        spare = [rank + suit for suit in SUITS if rank + suit not in top]
        rest += spare if rank == "K" else spare[1:]
    return [*top, *rest]


def clock(*top, players=THREE, moves=(), **header):
    deck = stacked(*top)
    fields = {"format": 1, "game": "clock", "players": list(players), "deck": deck}
    return referee({**fields, **header, "moves": list(moves)})


def blackout(*moves, players=THREE, **header):
    """With the opening roll over, and the first player to roll. A pair of dice is a roll."""
    opening = [(6, 6)] + [(1, 2)] * (len(players) - 1)
    fields = {"format": 1, "game": "blackout", "players": list(players)}
    return play(referee({**fields, **header}), *opening, *moves)


def play(match, *moves):
    for move in moves:
        match = match.play({"roll": list(move)} if isinstance(move, tuple) else move)
    return match


def strength(game, name, players):
    return Plan(game, players, name).header(["?"] * players, Random(0))["strength"]


def picks(count):
    return [{"pick": 1}] * count


def column(match, field):
    return [player[field] for player in match.now.position()["players"]]


def played_out(match, luck=None, leaving=0):
    """Random moves to the end, or until only so many cards or cans are left."""
    luck = luck or Random(1)
    while match.now.game.awaiting:
        game = match.now.game
        if leaving and game.stock <= leaving and game.awaiting == game.TURN:
            break
        match = match.play(match.lucky_move(luck))
    return match


class LoadedDice(Random):
    """Seeded luck whose next dice can be fixed."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.dice = []

    def randint(self, least, most):
        if (least, most) == (1, 6) and self.dice:
            return self.dice.pop(0)
        return super().randint(least, most)
