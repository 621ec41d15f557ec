"""The menu. In a game it opens on everybody's drink counts; the choices lie a twist away."""

from functools import partial

from msgspec.structs import replace

from beeroclock.games import GAMES
from beeroclock.party.night import Party
from beeroclock.screens import box_menu, care, ending, setup, table_changes
from beeroclock.screens.game_screens import screens_of
from beeroclock.screens.results import undo_label
from beeroclock.screens.scene import PROSE_LETTERS, Row, Scene
from beeroclock.screens.screen import Action, Change, Play, Route
from beeroclock.screens.seat_map import seat_map
from beeroclock.screens.why import Why
from beeroclock.screens.widgets import Item, Wheel, menu
from beeroclock.wording import counted

_BACK = Item("Back", Route.BACK)


def main_menu(party: Party) -> Action:
    if not party.match:
        return menu("Menu", [_BACK, *_between_games(party), care.HELP, *box_menu.menu_items(party)])
    lights = seat_map(party, party.now.table)
    counts = [replace(page, lights=lights) for page in _counts(party)]
    choices = menu("Menu", [*_in_game(party), *box_menu.menu_items(party), _BACK], lights=lights)
    first = len(counts)
    return Wheel(
        first + choices.size,
        lambda index: counts[index] if index < first else choices.draw(index - first),
        lambda index: Route.BACK if index < first else choices.choose(index - first),
    )


def _counts(party: Party) -> list[Scene]:
    game, table = party.now.game, party.now.table
    rows = []
    for seat in table.seats:
        mark = {"sitting-out": "out", "left": "left"}.get(seat.presence, "soft" * seat.soft)
        words = [mark, game.score(seat.id), counted(game.count(seat.id), game.UNIT)]
        while len(", ".join([seat.name, *filter(None, words)])) > PROSE_LETTERS + 1 and words[1:]:
            del words[0]  # a long name leaves no room for it all
        rows.append(Row(seat.name, ", ".join(filter(None, words))))
    return care.listing_pages("Totals", rows, "turn for the menu")


def _in_game(party: Party) -> list[Item]:
    step, items = party.now, []
    if undo := party.open.undo_move():
        items += [Item("Undo", Play(undo), hint=undo_label(step)), Item("Why?", Why(step))]
    items += care.pass_items(party)
    if step.game.awaiting:
        items += table_changes.menu_items(party)
    items += screens_of(step.game.NAME).menu_items(party)
    items += [care.HELP, Item("Beers tonight", care.tonight)]
    items.append(Item("How to play", setup.how_to_play(step.game.NAME, Route.BACK)))
    if step.game.awaiting:
        stop = Item("Yes, end it", lambda party: Change(party.close_game(), Route.NEXT))
        items += [
            Item("Roll call", partial(table_changes.roll_call, 0), hint="see or change names"),
            Item("Last orders", care.last_orders, hint="end soon, and properly"),
            Item("End the game", menu("End the game now?", [Item("No", Route.BACK), stop])),
        ]
    return items


def _between_games(party: Party) -> list[Item]:
    items = [Item("Start again", Route.SETUP)]
    if party.results:
        items.append(Item("Recap of the night", partial(ending.recap, Route.BACK)))
    return items + [
        Item(f"How to play {g.title()}", setup.how_to_play(g, Route.BACK)) for g in GAMES
    ]
