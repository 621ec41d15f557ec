"""How a game ended, kept as plain data so that no later change of rule can alter it."""

from collections import Counter
from typing import Any

from msgspec import Struct

from beeroclock.party.step import Step
from beeroclock.wording import counted

_HONOURS = {"Time Lord": "King", "Duellist": "duel", "Toastmaster": "toast"}


class Award(Struct, frozen=True):
    title: str
    name: str
    reason: str


class Result(Struct, frozen=True):
    game: str
    position: dict[str, Any]
    winners: tuple[str, ...]
    winning_score: str
    awards: tuple[Award, ...]
    seated: tuple[str, ...]  # at the end, in seat order
    sitting_out: tuple[str, ...]
    soft: tuple[str, ...]
    tonight: dict[str, float]  # standard drinks, earlier games included


def tally(step: Step) -> dict[str, float]:
    """Standard drinks over the whole night, by name."""
    seated = {seat.name: step.tonight[seat.id] for seat in step.table.seats}
    return {name: round(drinks, 3) for name, drinks in {**step.unclaimed, **seated}.items()}


def result_of(step: Step) -> Result:
    table = step.table
    return Result(
        step.game.NAME,
        step.position(),
        tuple(table.names(step.game.winners())),
        next((step.game.score(seat) for seat in step.game.winners()), ""),
        tuple(_awards(step)),
        tuple(table.names(table.present)),
        tuple(table.names(set(table.present) - set(table.playing))),
        tuple(seat.name for seat in table.seats if seat.soft),
        tally(step),
    )


def _awards(last: Step) -> list[Award]:
    """None is for drinking the most. Of two who tie, the one who scored first has it."""
    honours: dict[str, Counter[int]] = {title: Counter() for title in _HONOURS}
    given: Counter[int] = Counter()
    feuds: Counter[tuple[int, int]] = Counter()
    for step in reversed(list(last.story())):
        player = step.start.game.turn
        if step.report.honour:
            honours[step.report.honour][player] += 1
        if step.report.toast:
            honours["Toastmaster"][player] += 1
        for verdict in step.orders:
            if verdict.giver is not None:
                given[verdict.giver] += verdict.amount
                feuds[verdict.giver, verdict.seat] += verdict.amount

    name, unit = last.table.name, last.game.UNIT
    awards = [
        Award(title, name(seat), counted(times, _HONOURS[title]))
        for title, counts in honours.items()
        for seat, times in counts.most_common(1)
    ]
    for seat, amount in given.most_common(1):
        awards.append(Award("Most Generous", name(seat), f"gave {counted(amount, unit)}"))
    for (seat, victim), _ in feuds.most_common(1):
        awards.append(Award("Nemesis", name(seat), f"of {name(victim)}"))
    return awards
