"""Passing, the night's tally, last orders, and help for somebody who is unwell."""

from functools import partial

from beeroclock.party.care import CLASSIC_LEAD, far_ahead
from beeroclock.party.forecast import stock_for
from beeroclock.party.night import Party
from beeroclock.screens.game_screens import screens_of
from beeroclock.screens.orders import brief_order
from beeroclock.screens.scene import FULL_LISTING_ROWS, Listing, Prose, Row, Scene
from beeroclock.screens.screen import Action, Play, Route
from beeroclock.screens.seat_map import seat_map
from beeroclock.screens.widgets import Item, Wheel, booklet, dial, in_pages, menu

# The facts follow NHS guidance on alcohol poisoning; docs/care.md has the source.
_HELP = (
    ("Signs of alcohol poisoning:", "confused, badly slurring,", "can't stand, being sick,",
     "slow or uneven breathing,", "pale or bluish skin,", "or hard to wake."),
    ("If you suspect it,", "CALL AN AMBULANCE NOW:", "112, 999 or 911.", "",
     "It can get worse after", "they have stopped drinking."),
    ("Stay with them.", "Keep them warm.", "Awake: sit them up. Water,", "if they can swallow it.",
     "Passed out: lay them on one", "side and check breathing."),
    ("Never leave them alone", "to sleep it off.", "No more alcohol.", "No coffee.",
     "No cold shower.", "Don't make them sick."),
)  # fmt: skip

HELP = Item(
    "Somebody unwell?",
    booklet("Somebody unwell", [Prose(page) for page in _HELP], Route.BACK),
    hint="signs, and what to do",
)


def pass_items(party: Party) -> list[Item]:
    step = party.now
    passes = [
        Item(
            step.table.name(order.seat),
            Play({"pour" if order.closing else "pass": step.table.name(order.seat)}),
            "last can" if order.closing else brief_order(step, order),
            lights=seat_map(party, step.table, [order.seat]),
        )
        for order in step.passable
    ]
    hint = "skip this drink, for free"
    if len(passes) > 1:
        return [Item("Pass", menu("Who passes?", [*passes, Item("Nobody", Route.BACK)]), hint=hint)]
    return [Item("Pass", only.action, hint=f"{only.label} skips it") for only in passes]


def listing_pages(title: str, rows: list[Row], aside: str) -> list[Scene]:
    return [Scene(title, Listing(page), aside=aside) for page in in_pages(rows, FULL_LISTING_ROWS)]


def tonight(party: Party) -> Action:
    marks: dict[str, str] = {}
    if party.match:
        step = party.now
        lead = step.header.strength.shield_lead
        ahead = far_ahead(step.table, step.tonight, lead or CLASSIC_LEAD)
        marks = {seat.name: "soft" for seat in step.table.seats if seat.soft}
        marks |= dict.fromkeys(step.table.names(ahead), "shielded" if lead else "far ahead")
    rows = [
        Row(name, f"{marks.get(name, '')}  {drinks:.1f}".strip())
        for name, drinks in party.tonight.items()
    ]
    pages = listing_pages("Beers tonight", rows, "roughly")
    return Wheel(len(pages), pages.__getitem__, lambda page: Route.BACK)


def last_orders(party: Party) -> Action:
    def confirm(minutes: int, party: Party) -> Action:
        game = party.now.game
        stock = stock_for(party.now, minutes)
        if stock >= game.stock:
            return menu("No need", [Item("Carry on", Route.BACK, hint="it will end by then")])
        needed = screens_of(game.NAME).last_orders(stock)
        call = Item("Call last orders", Play({"last_orders": stock}), hint=needed)
        return menu(f"About {minutes} min", [call, Item("Back", Route.BACK)])

    return dial(
        "Last orders", "END IN", range(1, 31), 5,
        lambda minutes: partial(confirm, minutes), detail=lambda minutes: "minutes, about",
    )  # fmt: skip
