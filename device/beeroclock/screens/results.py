"""The result of whatever was done last, for any game."""

from msgspec.structs import replace

from beeroclock.party.night import Party
from beeroclock.party.step import Step
from beeroclock.screens.game_screens import screens_of
from beeroclock.screens.scene import PROSE_LETTERS, Body, Icon, Poster, Reveal, Scene
from beeroclock.screens.screen import Action, Play, Route
from beeroclock.screens.seat_map import seat_map
from beeroclock.screens.widgets import Item, menu, outcomes, paginate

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
    hints = [_with_menu(words) for words in ["DICE: more"] * (len(scenes) - 1) + [hint]]
    scenes = [replace(s, hint=s.hint or h) for s, h in zip(scenes, hints, strict=True)]
    told = outcomes(scenes, then, twists=bool(step.game.awaiting))
    return _last_can(step, told) if step.kind == "leave" else told


def _last_can(step: Step, then: Action) -> Action:
    name = step.move["leave"]
    if not any(order.closing and step.table.name(order.seat) == name for order in step.orders):
        return then
    slowly = "in your own time" if step.header.strength.gentle else "the rule when you leave"
    items = [
        Item("Finish it", then, hint=slowly),
        Item("Pour it out", Play({"pour": name}), hint="it earns no empty"),
    ]
    return menu("Your open can", items, aside=name)


def _with_menu(hint: str) -> str:
    """Nobody has read the manual, and a result is where Undo and "Why?" are wanted."""
    longer = f"{hint}   push: menu"
    return longer if len(longer) <= PROSE_LETTERS + 1 else hint


def _passed(party: Party) -> list[Scene]:
    step = party.now
    assert step.before
    detail = (
        "the game goes on"
        if step.game.awaiting and not step.before.game.awaiting
        else "that's fine"
    )
    poster = Poster("PASSES" if step.kind == "pass" else "POURS\nIT OUT", detail, "drop")
    screens = screens_of(step.game.NAME)
    scenes = [
        Scene(
            step.move[step.kind], poster, lights=screens.lights(party, step), reveal=Reveal("water")
        )
    ]
    if step.played.kind == "leave":
        scenes.append(_announcement(party))
    elif step.answered and step.kind == "pass" and any(not order.closing for order in step.orders):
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


def _new_count(step: Step) -> tuple[str, Body]:
    if step.kind == "last_orders":
        detail = screens_of(step.game.NAME).last_orders(step.game.stock)
        return "Time, please", Poster("LAST\nORDERS", detail, "clock")
    return "Real cans rule", paginate([step.report.headline])[0]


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
    cause = step.cause
    thing = "answer" if cause.kind in ("opponent", "fuller") else cause.kind
    return f"{step.table.name(cause.start.game.turn)}'s {thing}"
