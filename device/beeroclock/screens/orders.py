"""Verdicts as scenes: one name, one verb and one number wherever that is the whole story."""

from collections import Counter
from collections.abc import Sequence

from beeroclock.games.verdicts import Easing, Verdict
from beeroclock.party.step import Step
from beeroclock.screens.scene import (
    LISTING_ROWS,
    Body,
    Emblem,
    Figure,
    Lights,
    Listing,
    Poster,
    Row,
    Scene,
)
from beeroclock.screens.widgets import in_pages
from beeroclock.wording import counted, noun

_LET_OFF: dict[Easing, str] = {
    "pass": "PASS",
    "shield": "SHIELDED",
    "mercy": "MERCY RULE",
    "no-cans": "NO CANS LEFT",
}


def own_count(step: Step, seat: int) -> str:
    return f"total {counted(step.game.count(seat), step.game.UNIT)}"


def order_scenes(
    step: Step, verdicts: Sequence[Verdict], emblem: Emblem, lights: Lights, note: str = ""
) -> list[Scene]:
    actor, toast = step.start.game.turn, step.report.toast
    easing = _easing_note(step, verdicts)
    note = note or ("Clink glasses!" if toast else "")
    spared = set(step.table.playing) - {verdict.seat for verdict in verdicts}
    alike = len({brief_order(step, verdict) for verdict in verdicts}) == 1

    bodies = [_body(step, verdicts[0], emblem)]
    if len(verdicts) == 1:
        title, aside = step.table.name(verdicts[0].seat), own_count(step, verdicts[0].seat)
    elif alike and len(spared) <= 1 < len(verdicts) - len(spared):
        title = f"All but {step.table.name(spared.pop())}" if spared else "EVERYBODY"
        aside = "TOAST!" if toast else ""
    else:
        rows = _rows(step, verdicts)
        title = "TOAST! DRINK" if toast else "DRINK"
        aside = f"{step.table.name(actor)}: total {step.game.count(actor)}"
        bodies = [Listing(page, emblem) for page in in_pages(rows, LISTING_ROWS)]
    if easing and note:  # both matter more than a total
        aside = easing
    return [Scene(title, body, aside=aside, note=note or easing, lights=lights) for body in bodies]


def _body(step: Step, verdict: Verdict, emblem: Emblem) -> Body:
    if not verdict.amount:
        return Poster(_let_off(verdict).replace(" ", "\n", 1), "nothing to drink", emblem)
    if verdict.act in ("drink", "give"):
        unit = noun(verdict.amount, step.game.UNIT)
        return Figure(verdict.act.upper(), verdict.amount, unit, emblem)
    headline, detail = {
        "cup": ("KING'S CUP", f"empty the {step.header.rules.get('cup')}"),
        "finish": ("FINISH", f"your {step.game.VESSEL}"),
        "chug": ("CHUG", "a fresh can"),
    }[verdict.act]
    if "unhurried" in verdict.eased:
        headline = f"FINISH\nyour {step.game.VESSEL}" if verdict.act == "finish" else headline
        detail = "in your own time"
    return Poster(headline, detail, emblem)


def brief_order(step: Step, verdict: Verdict) -> str:
    if not verdict.amount:
        return _let_off(verdict).split()[0].lower() if "no-cans" not in verdict.eased else "none"
    return counted(verdict.amount, step.game.UNIT) if verdict.act == "drink" else verdict.act


def _let_off(verdict: Verdict) -> str:
    return _LET_OFF[verdict.eased[-1]]


def _rows(step: Step, verdicts: Sequence[Verdict]) -> tuple[Row, ...]:
    orders = {verdict.seat: brief_order(step, verdict) for verdict in verdicts}
    [(usual, _)] = Counter(orders.values()).most_common(1)
    everybody = orders | {seat: "none" for seat in step.table.playing if seat not in orders}
    leader = step.start.game.turn  # never lost among the others
    unusual = {seat: order for seat, order in everybody.items() if order != usual or seat == leader}
    grouped = len(unusual) + 1 < len(orders)
    named = unusual if grouped else orders
    rows = [Row(step.table.name(seat), order) for seat, order in named.items()]
    return (*rows, Row("ALL OTHERS", usual)) if grouped else tuple(rows)


def _easing_note(step: Step, verdicts: Sequence[Verdict]) -> str:
    """Whatever was watered down says so."""
    easings = {easing for verdict in verdicts for easing in verdict.eased}
    first = verdicts[0]
    if len(verdicts) == 1 and not first.amount:
        return ""
    if cut := [words for easing, words in _LET_OFF.items() if easing in easings - {"pass"}]:
        return cut[0]
    if "scaled" not in easings:
        return "In your own time" if "unhurried" in easings and len(verdicts) > 1 else ""
    if len(verdicts) > 1:
        return f"{step.header.strength.name} ÷ {step.header.strength.divisor:g}"
    whole = first.working if first.working == counted(first.ordered, "space") else first.ordered
    return f"{whole} → {counted(first.amount, step.game.UNIT)}"
