"""Blackout's screens: rolls, duels, the double 4, and the Beerocalypse."""

from msgspec.structs import replace

from beeroclock.games import rolls
from beeroclock.games.blackout import Blackout
from beeroclock.party.night import Party
from beeroclock.party.step import Step
from beeroclock.screens import can_counts
from beeroclock.screens.game_screens import GameScreens
from beeroclock.screens.orders import order_scenes, own_count
from beeroclock.screens.scene import Figure, Moment, Pips, Poster, Reveal, Scene, Seats, Tumble
from beeroclock.screens.screen import Action, Play, Route
from beeroclock.screens.seat_map import seat_map
from beeroclock.screens.widgets import Item, Notice, menu
from beeroclock.wording import counted


def _blackout(step: Step) -> Blackout:
    assert isinstance(step.game, Blackout)
    return step.game


def _lights(party: Party, step: Step) -> Seats:
    drinking = [order.seat for order in step.orders if not order.closing]
    return seat_map(party, step.table, [step.game.turn] if step.game.awaiting else [], drinking)


def _roll(party: Party) -> Action:
    return Play(party.open.lucky_move(party.luck)) if _awaits_dice(party.now) else Route.NEXT


def _awaits_dice(step: Step) -> bool:
    return step.game.ANSWERS.get(step.game.awaiting or "") == "roll"


def _ask(party: Party) -> Action:
    step, game = party.now, _blackout(party.now)
    if game.awaiting == "opponent":
        return _choose_opponent(party)
    if game.awaiting == "fuller":
        return _whose_is_fuller(party)
    name, lights = step.table.name(game.turn), seat_map(party, step.table, [game.turn])
    cans = counted(game.cans.left, "can")
    if game.opponent is not None:
        poster = Poster("DUEL!", f"v {step.table.name(game.opponent)}", "swords")
        lights = seat_map(party, step.table, [game.turn], [game.opponent])
    elif game.awaiting == "roll":
        poster = Poster("ROLL", f"{cans} left", Pips((0, 0)))
    else:
        poster = Poster("ROLL\nto start", f"Put out {cans}", Pips((0, 0)))
    return Notice(
        Scene(name, poster, "DICE: roll", own_count(step, game.turn), lights=lights), _roll
    )


def _choose_opponent(party: Party) -> Action:
    step, fated = party.now, party.open.fated_move()
    items = [
        Item(name, Play({"opponent": name}, Route.NEXT), lights=seat_map(party, step.table, [seat]))
        for seat in step.game.options(step.house)
        if (name := step.table.name(seat)) and fated in (None, {"opponent": name})
    ]
    return menu("Duel who?", items, aside="as before" if fated else step.table.name(step.game.turn))


def _whose_is_fuller(party: Party) -> Action:
    step, game = party.now, _blackout(party.now)
    pair = list(game.options(step.house))
    answers = {step.table.name(seat): [seat] for seat in pair}
    choices = [
        *answers.items(),
        *([("Both the same", pair)] if pair[1:] else []),
        ("No cans open", []),
    ]
    items = [
        Item(
            label,
            Play({"fuller": step.table.names(seats)}),
            lights=seat_map(party, step.table, seats),
        )
        for label, seats in choices
    ]
    guess = [seats for _, seats in choices].index(game.fuller_by_the_book(step.house))
    return menu("Whose can is fuller?", items, guess)


def _tell(party: Party) -> list[Scene]:
    step = party.now.cause
    game, name = _blackout(step), step.table.name(step.start.game.turn)
    dice = step.report.luck if isinstance(step.report.luck, tuple) else None
    if step.answered == "opponent":
        return []
    if step.answered == "opening-roll" and dice:
        scenes = _opening(party, step, dice)
    else:
        scenes = _turn(party, step, name, Pips(dice or (4, 4)))

    moment: Moment = "toast" if step.report.toast else "plain"
    if game.awaiting == "opponent":
        moment = "duel"
    elif game.cans.left <= 1 and game.cans.left < _blackout(step.start).cans.left:
        moment = "last-can"
    if step.answered == "duel-roll" and dice:
        return _duel(party, step, dice, scenes, moment)
    return [replace(scenes[0], reveal=Reveal(moment, Tumble(name) if dice else None)), *scenes[1:]]


def _opening(party: Party, step: Step, dice: tuple[int, ...]) -> list[Scene]:
    game, roller = _blackout(step), step.start.game.turn
    best = max([sum(dice), *_blackout(step.start).openings.values()])
    figure = Figure("ROLLS", sum(dice), f"best {best}", Pips(dice))
    lights = _lights(party, step)
    scenes = [Scene(step.table.name(roller), figure, aside="nobody drinks", lights=lights)]
    if game.awaiting == "roll":
        poster = Poster("STARTS", f"{counted(game.cans.left, 'can')} to go", "can")
        scenes.append(
            Scene(step.table.name(game.turn), poster, lights=lights, reveal=Reveal("award"))
        )
    elif not game.openings:
        scenes[0] = replace(scenes[0], note="A TIE!")
    return scenes


def _turn(party: Party, step: Step, name: str, pips: Pips) -> list[Scene]:
    game, lights, remarks = _blackout(step), _lights(party, step), step.report.remarks
    if verdicts := [verdict for verdict in step.report.verdicts if not verdict.closing]:
        note = ""
        if game.cans.left == 1 < _blackout(step.start).cans.left:
            note = "ONE CAN LEFT"
        elif rolls.DOUBLE_THREE in remarks and game.matching:
            note = "Now matching"
        elif step.report.toast:
            note = "Make a toast!"
        elif any(verdict.rule is rolls.MATCHING for verdict in verdicts):
            note = "A 3: matched"
        elif pips.dice == (5, 5) and game.awaiting:
            note = "And again!"
        return order_scenes(step, verdicts, pips, lights, note)
    if game.awaiting == "opponent":
        poster = Poster("DUEL!", "one die each", pips)
    elif game.awaiting == "fuller":
        poster = Poster("FULLER\nCAN", "gets emptied", pips)
    elif game.awaiting == "duel-roll":
        poster = Poster("A TIE", "roll again", pips)
    else:
        poster = Poster("SAFE", "nobody drinks", pips)
    return [Scene(name, poster, aside=own_count(step, step.start.game.turn), lights=lights)]


def _duel(
    party: Party, step: Step, dice: tuple[int, ...], outcome: list[Scene], moment: Moment
) -> list[Scene]:
    """Both dice are rolled and saved already; each duellist uncovers their own."""
    before = _blackout(step.start)
    assert before.opponent is not None
    challenger, opponent = step.table.name(before.turn), step.table.name(before.opponent)
    halfway = Scene(
        opponent,
        Poster("YOUR\nROLL", f"{challenger} has {dice[0]}", Pips((dice[0], 0))),
        "DICE: roll",
        lights=seat_map(party, step.table, [before.opponent], [before.turn]),
        reveal=Reveal("duel", Tumble(challenger, (None, 0))),
    )
    reveal = Reveal(moment, Tumble(opponent, (dice[0], None)))
    return [halfway, replace(outcome[0], reveal=reveal), *outcome[1:]]


def _go_on(party: Party) -> tuple[str, Action]:
    """A result rolls straight into the next turn, so that a turn is one press."""
    step = party.now
    if _awaits_dice(step):
        return f"DICE: {step.table.name(step.game.turn)} rolls", _roll
    return "DICE: next", Route.NEXT


def _finale(party: Party) -> list[Scene]:
    step = party.now
    lights = seat_map(party, step.table, drinking=step.table.present)
    order = "Finish in your own time" if step.header.strength.gentle else "Finish your open cans"
    poster = Poster("BEEROCALYPSE", order, alarm=True)
    return [Scene("The last can is open", poster, lights=lights, reveal=Reveal("apocalypse"))]


SCREENS = GameScreens(
    emblem=Pips((5, 2)),
    tagline="two dice, many cans",
    how_to_play=(
        "Put the cans on the table. On your turn press DICE, and the box says who drinks how "
        "many gulps.",
        "Open a can only when you owe a gulp. Keep your empties.",
        "Mostly you drink the sum. Over 8, you share with the next player. Seven is a toast.",
        "Doubles: 1 a fresh can, 2 a duel, 3 you match others' threes, 4 the fuller can goes, "
        "5 go again, 6 all others drink.",
        "When the last can is opened, all finish theirs. The most empties wins.",
    ),
    ask=_ask,
    tell=_tell,
    lights=_lights,
    last_orders=lambda cans: f"keep only {counted(cans, 'can')}",
    go_on=_go_on,
    finale=_finale,
    settle_up=can_counts.count_empties,
    menu_items=can_counts.menu_items,
)
