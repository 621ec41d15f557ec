"""After a game: the winner, the awards, water, and what next."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from beeroclock.games import GAMES
from beeroclock.games.table import FEWEST_PLAYERS
from beeroclock.party.night import Party
from beeroclock.party.results import Result
from beeroclock.screens import setup
from beeroclock.screens.scene import Poster, Reveal, Scene, Seats
from beeroclock.screens.screen import Action, Change, Route
from beeroclock.screens.seat_map import pointing
from beeroclock.screens.widgets import Item, booklet, menu, outcomes, paginate
from beeroclock.wording import counted, listed


def ceremony(party: Party, result: Result) -> Action:
    def lights(*names: str) -> Seats:
        seats = pointing(party, len(result.seated))
        spots = zip(result.seated, seats.taken, strict=True)
        return replace(seats, drinking=tuple(spot for name, spot in spots if name in names))

    def staged(title: str, poster: Poster, *names: str) -> Scene:
        return Scene(title, poster, "DICE: next", lights=lights(*names), reveal=Reveal("award"))

    wins = "WINS" if len(result.winners) == 1 else "SHARES\nTHE WIN"
    scenes = [
        staged(name, Poster(wins, result.winning_score, "trophy"), name) for name in result.winners
    ]
    if len(result.winners) > 1 and result.winners == result.seated:
        scenes = [staged("EVERYBODY", Poster("WINS", "a dead heat", "trophy"), *result.winners)]
    if not scenes:
        scenes = [staged(result.game.title(), Poster("TIME'S\nUP", "", "clock"), *result.seated)]
    for award in result.awards:
        scenes.append(staged(award.title, Poster(award.name, award.reason, "crown"), award.name))
    poster = Poster("WATER\nROUND", "a glass each", "drop")
    scenes.append(
        Scene("On the house", poster, "DICE: next", lights=lights(), reveal=Reveal("water"))
    )
    return outcomes(scenes, lambda party: Change(party.close_game(), Route.NEXT))


def what_next(party: Party) -> Action:
    last = party.results[-1]
    names = party.seat_names(max(len(last.seated), FEWEST_PLAYERS))
    resting = last.sitting_out if len(names) - len(last.sitting_out) >= FEWEST_PLAYERS else ()
    items = []
    for game in sorted(GAMES, key=lambda game: game != last.game):
        plan = party.memory.plan(game, len(names) - len(resting), party.memory.strength)
        label = "Rematch" if game == last.game else f"Play {game.title()}"
        items.append(
            Item(
                label,
                partial(setup.start, plan, names, sitting_out=resting),
                plan.strength,
                "...",
                None,
                plan,
            )
        )
    items += [
        Item("Change the set-up", setup.choose_game),
        Item("Recap of the night", partial(recap, Route.NEXT)),
        Item("New party", partial(confirm_new_party, Route.NEXT), hint="forgets tonight's tally"),
    ]
    return menu("What next?", items, lights=pointing(party, len(names)))


def new_party(party: Party) -> Action:
    return Change(party.new_night(), Route.NEXT)


def confirm_new_party(otherwise: Action, party: Party) -> Action:
    lost = "ends the game for good" if party.match else "forgets tonight's tally"
    return menu("New party?", [Item("No", otherwise), Item("Yes", new_party, hint=lost)])


def recap(then: Action, party: Party) -> Action:
    paragraphs = [f"{counted(len(party.results), 'game')} tonight."]
    honours: dict[str, Counter[str]] = {}
    for number, result in enumerate(party.results, 1):
        if result.position["awaiting"]:
            ending = "stopped early"
        else:
            ending = f"won by {listed(result.winners)}" if result.winners else "played out"
        paragraphs.append(f"{number}. {result.game.title()}, {ending}.")
        for award in result.awards:
            honours.setdefault(award.title, Counter())[award.name] += 1
    paragraphs += [f"{title}: {names.most_common(1)[0][0]}." for title, names in honours.items()]
    drinks = (f"{name} {drinks:.1f}" for name, drinks in party.tonight.items())
    paragraphs.append(f"Beers, roughly: {', '.join(drinks)}.")
    return booklet("The night", paginate(paragraphs), then)
