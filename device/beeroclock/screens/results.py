"""The result of whatever was done last, for any game."""

from msgspec.structs import replace

from beeroclock.party.night import Party
from beeroclock.party.step import Step
from beeroclock.screens.game_screens import screens_of
from beeroclock.screens.scene import Icon, Poster, Reveal, Scene
from beeroclock.screens.screen import Action, Play, Route
from beeroclock.screens.seat_map import seat_map
from beeroclock.screens.widgets import Item, menu, outcomes

_ANNOUNCEMENTS: dict[str, tuple[str, Icon]] = {
    "join": ("JOINS", "seat"),
    "sit_out": ("SITS OUT", "seat"),
    "back": ("IS BACK", "seat"),
    "leave": ("LEAVES", "seat"),
    "rename": ("HELLO", "seat"),
}


def last_result(party: Party, then: Action = Route.NEXT) -> Action:
    step, entry = party.now, party.open.entry
    if not entry:
        return Route.NEXT
    if "undo" in entry:
        return _undone(party)
    screens = screens_of(step.game.NAME)
    if step.origin:
        scenes = _passed(party)
    else:
        scenes = screens.tell(party) if step.answered else [_announcement(party)]
    if not step.game.awaiting and step.before and step.before.game.awaiting:
        scenes += screens.finale(party)
    if not scenes:
        return Route.NEXT
    # After anything but a turn, people have lost the thread: show whose turn it is first.
    hint, then = screens.go_on(party) if step.answered else ("DICE: next", then)
    hints = ["DICE: more"] * (len(scenes) - 1) + [hint]
    scenes = [replace(s, hint=s.hint or h) for s, h in zip(scenes, hints, strict=True)]
    return outcomes(scenes, then, twists=bool(step.game.awaiting))


def _passed(party: Party) -> list[Scene]:
    step = party.now
    poster = Poster("PASSES" if step.kind == "pass" else "POURS\nIT OUT", "that's fine", "drop")
    screens = screens_of(step.game.NAME)
    scenes = [
        Scene(
            step.move[step.kind], poster, lights=screens.lights(party, step), reveal=Reveal("water")
        )
    ]
    if step.played.kind == "leave":
        scenes.append(_announcement(party))
    elif step.kind == "pass" and any(not order.closing for order in step.orders):
        # The others still drink. A scene with a hint of its own is a step on the way there.
        scenes += [replace(scene, reveal=None) for scene in screens.tell(party) if not scene.hint]
    return scenes


def _announcement(party: Party) -> Scene:
    step = party.now
    changed = [seat for seat in step.table.seats if seat not in step.start.table.seats]
    lights = seat_map(party, step.table, [seat.id for seat in changed])
    if not changed:
        return Scene(*_new_count(step), lights=lights, reveal=Reveal())
    [seat] = changed
    headline, icon = _ANNOUNCEMENTS.get(step.played.kind) or (
        ("SOFT\nDRINKS", "drop") if seat.soft else ("BEER\nAGAIN", "beer")
    )
    remarks = [rule for rule in step.report.remarks if rule.text.startswith(f"{seat.name} ")]
    detail = remarks[0].text.removeprefix(seat.name).strip(" .") if remarks else ""
    return Scene(seat.name, Poster(headline, detail, icon), lights=lights, reveal=Reveal())


def _new_count(step: Step) -> tuple[str, Poster]:
    if step.kind == "last_orders":
        detail = screens_of(step.game.NAME).last_orders(step.game.stock)
        return "Time, please", Poster("LAST\nORDERS", detail, "clock")
    return "Real cans rule", Poster("NOTED", f"{step.game.stock} left unopened", "can")


def _undone(party: Party) -> Action:
    match = party.open
    assert match.earlier
    items = [Item("Carry on", Route.NEXT, hint=f"undone: {undo_label(match.earlier.now)}")]
    if further := match.undo_move():
        items.append(Item("Undo more", Play(further), hint=undo_label(match.now)))
    wheel = menu("UNDONE", items, lights=seat_map(party, party.now.table, [party.now.game.turn]))
    return replace(wheel, draw=lambda cursor: replace(wheel.draw(cursor), reveal=Reveal("undo")))


def undo_label(step: Step) -> str:
    """What an undo from here takes back."""
    if step.origin or not step.answered:
        return step.kind.replace("_", " ")
    cause = step.start if step.unasked else step
    thing = "answer" if cause.kind in ("opponent", "fuller") else cause.kind
    return f"{step.table.name(cause.start.game.turn)}'s {thing}"
