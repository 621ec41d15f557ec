"""Verdicts in plain sentences, for `replay` and for "Why?"."""

from collections.abc import Iterator

from msgspec.structs import replace

from beeroclock.games.verdicts import Easing, Rule, Verdict
from beeroclock.party.match import Match
from beeroclock.party.step import Step
from beeroclock.wording import counted, listed

_EASINGS: dict[Easing, str] = {
    "mercy": "mercy rule",
    "shield": "shielded",
    "pass": "a free pass",
    "unhurried": "in their own time",
    "no-cans": "no cans left",
}


def arithmetic(step: Step) -> list[str]:
    """A sentence for each order; players with the same one share it."""
    groups: dict[Verdict, list[str]] = {}
    for verdict in step.report.verdicts:
        groups.setdefault(replace(verdict, seat=-1), []).append(step.table.name(verdict.seat))
    return [_sentence(step, verdict, names) for verdict, names in groups.items()]


def reasons(step: Step) -> list[str]:
    """The rules behind a move, with house rulings labelled."""
    report = step.report
    rules: list[Rule] = [*report.remarks, *(verdict.rule for verdict in report.verdicts)]
    return [f"House ruling: {r.text}" if r.house else r.text for r in dict.fromkeys(rules)]


def _sentence(step: Step, verdict: Verdict, names: list[str]) -> str:
    one, unit = len(names) == 1, step.game.UNIT
    if not verdict.amount:
        order = "drinks nothing" if one else "drink nothing"
    elif verdict.act in ("drink", "give"):
        order = f"{verdict.act}{'s' if one else ''} {counted(verdict.amount, unit)}"
        order += "" if one else " each"
    elif verdict.act == "finish":
        order = f"{'finishes' if one else 'finish'} their {step.game.VESSEL}"
    elif verdict.act == "cup":
        order = f"empties the King's cup, a {step.header.rules['cup']}"
    else:
        order = "chugs a whole can"
    working = [verdict.working] if verdict.working else []
    if verdict.amount != verdict.ordered and verdict.act in ("drink", "give"):
        working = [" = ".join([*working, str(verdict.ordered)])]
    if "scaled" in verdict.eased:
        working[0] += f", ÷ {step.header.strength.divisor:g} for {step.header.strength.name}"
    working += [_EASINGS[easing] for easing in verdict.eased if easing in _EASINGS]
    return f"{listed(names)} {order}" + (f" ({'; '.join(working)})." if working else ".")


def tell(match: Match) -> Iterator[str]:
    """The whole game, a paragraph for each move."""
    header = match.now.header
    names = listed([seat.name for seat in header.table.seats])
    yield f"{header.game.NAME.title()} at {header.strength.name} strength, for {names}."
    for entry in match.log():
        yield f"{entry.length}. {' '.join(_tell_entry(entry))}"
    yield from _standing(match.now)


def _tell_entry(entry: Match) -> list[str]:
    step, move = entry.now, entry.entry or {}
    if "undo" in move:
        return [f"Undo: the last {'move is' if move['undo'] == 1 else 'moves are'} taken back."]
    opening = f"{step.move[step.kind]} passes, so:" if step.origin else step.report.headline
    return [opening, *reasons(step), *arithmetic(step), *(["Cheers!"] * step.report.toast)]


def _standing(step: Step) -> Iterator[str]:
    game, table = step.game, step.table
    if game.awaiting:
        yield f"The game stops here, awaiting {game.awaiting} from {table.name(game.turn)}."
    else:
        winners = table.names(game.winners())
        wins = f" {listed(winners)} {'wins' if len(winners) == 1 else 'win'}." if winners else ""
        yield f"The game is over.{wins}"
    counts = (f"{seat.name} {counted(game.count(seat.id), game.UNIT)}" for seat in table.seats)
    yield f"Drunk in all: {', '.join(counts)}."
