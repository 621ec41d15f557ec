"""Clock's screens: picking, and what the card did."""

from msgspec.structs import replace

from beeroclock.games.cards import KING
from beeroclock.games.clock import Clock, Flip
from beeroclock.party.night import Party
from beeroclock.party.step import Step
from beeroclock.screens.game_screens import GameScreens
from beeroclock.screens.giving import Giving
from beeroclock.screens.orders import order_scenes, own_count
from beeroclock.screens.scene import Face, Figure, Moment, Poster, Reveal, Scene, Walk
from beeroclock.screens.screen import Action, Play, Route
from beeroclock.screens.widgets import Wheel
from beeroclock.wording import counted


def _clock(step: Step) -> Clock:
    assert isinstance(step.game, Clock)
    return step.game


def _face(step: Step) -> Face:
    game = _clock(step)
    start, path = (game.flip.start, game.flip.path) if game.flip else (game.marker, ())
    return Face(game.marker, start, path, frozen=bool(game.frozen))


def _ask(party: Party) -> Action:
    step, game = party.now, _clock(party.now)
    if game.awaiting == "give":
        return Giving(game.to_give, tuple(game.options(step.house)))
    fated = party.open.fated_move()
    counts = [fated["pick"]] if fated else range(1, 13)
    if fated:
        detail = "same as before"
    elif game.cards_left == 1:
        detail = "LAST CARD!"
    else:
        detail = f"{game.cards_left} cards left"
    verb = f"PICK  ×{game.multiplier}" if game.multiplier > 1 else "PICK"
    name, aside, face = step.table.name(game.turn), own_count(step, game.turn), _face(step)

    def draw(index: int) -> Scene:
        figure = Figure(verb, counts[index], detail=detail)
        return Scene(name, figure, "turn, then DICE", aside, lights=face)

    return Wheel(len(counts), draw, lambda index: Play({"pick": counts[index]}))


def _tell(party: Party) -> list[Scene]:
    step = party.now
    flipped = step.cause
    flip, name = flipped.report.luck, step.table.name(step.start.game.turn)
    scenes = _told(step, flip, name) if isinstance(flip, Flip) else _shared(step, name)
    moment: Moment = "plain"
    if step.report.toast:
        moment = "toast"
    elif step.game.awaiting == "give" or step.unasked:
        moment = "give"
    elif _clock(step).multiplier > 1:
        moment = "freeze"
    walk = None
    if isinstance(flip, Flip):
        walk = Walk(name, flip.card, replace(_face(step), frozen=_face(flipped.start).frozen))
    return [replace(scenes[0], reveal=Reveal(moment, walk)), *scenes[1:]]


def _shared(step: Step, giver: str) -> list[Scene]:
    verdicts = step.report.verdicts
    note = "" if step.report.toast else f"from {giver}"
    return order_scenes(step, verdicts, "toast" if step.report.toast else "beer", _face(step), note)


def _told(step: Step, flip: Flip, name: str) -> list[Scene]:
    game, face, verdicts = _clock(step), _face(step), step.report.verdicts
    note = f"from {name}" if step.unasked else ""
    if not game.awaiting:
        note = "Last card. Cheers!"
    elif len(verdicts) == 1 and "×" in verdicts[0].working and not verdicts[0].eased:
        note = verdicts[0].working.replace(" for the Queen", "").partition(" for ")[0]
    scenes = order_scenes(step, verdicts, flip.card, face, note) if verdicts else []
    if flip.card.rank == KING and game.frozen:
        poster = Poster("TIME\nSTOPS", f"frozen; next card ×{game.multiplier}", flip.card)
    elif verdicts:
        return scenes
    elif flip.path:
        poster = Poster(
            "ALL SAFE",
            "no taker: shielded"
            if step.house.shielded - {step.start.game.turn}
            else "nobody to give to",
            flip.card,
        )
    else:
        poster = Poster("SAFE", "the marker stays put", flip.card)
    return [*scenes, Scene(name, poster, aside=own_count(step, step.start.game.turn), lights=face)]


def _go_on(party: Party) -> tuple[str, Action]:
    return "DICE: give" if party.now.game.awaiting == "give" else "DICE: next", Route.NEXT


SCREENS = GameScreens(
    emblem="clock",
    tagline="40 cards and a Queen",
    how_to_play=(
        "Turn the knob to pick a number, then press DICE. The box counts that far into the pile "
        "and flips a card.",
        "The light walks to that card: clockwise for red (hollow suits), the other way for black.",
        "Drink a sip for each space. Walk over the Queen and you give them away instead. "
        "Land on her and you give double.",
        "A King stops time: nobody can give to you, and the next card counts double.",
        "On the last of the 40 cards, everybody drinks.",
    ),
    ask=_ask,
    tell=_tell,
    lights=lambda party, step: replace(_face(step), replay=isinstance(step.report.luck, Flip)),
    last_orders=lambda cards: f"{counted(cards, 'card')} to go",
    go_on=_go_on,
)
