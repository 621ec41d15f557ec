"""The rules: a state and a move give a new state and verdicts."""

from beeroclock.games.blackout import Blackout
from beeroclock.games.clock import Clock
from beeroclock.games.game import Game

GAMES: dict[str, type[Game]] = {game.NAME: game for game in (Clock, Blackout)}
