"""Clock's pile, and the marker's way round the face."""

from collections import Counter
from random import Random

from msgspec import Struct

from beeroclock.errors import InputError
from beeroclock.games.checks import list_of, quoted, refusal

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "SHDC"
QUEEN = 12
KING = 13
PILE_SIZE = 40

_RANK_WORDS = {1: "Ace", 11: "Jack", QUEEN: "Queen", KING: "King"}


class Card(Struct, frozen=True):
    rank: int
    suit: str

    @property
    def red(self) -> bool:
        return self.suit in "HD"

    @property
    def words(self) -> str:
        return f"{'red' if self.red else 'black'} {_RANK_WORDS.get(self.rank, self.rank)}"

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit


_PACK = {str(card): card for card in (Card(r, s) for r in range(1, KING + 1) for s in SUITS)}


def shuffled_pile(luck: Random) -> list[str]:
    """What is left of a pack once each rank but the King has given a card to the face."""
    face = {Card(rank, luck.choice(SUITS)) for rank in range(1, KING)}
    pile = [text for text, card in _PACK.items() if card not in face]
    luck.shuffle(pile)
    return pile


def read_pile(deck: object) -> tuple[Card, ...]:
    texts = list_of("deck", deck, f"{PILE_SIZE} cards")
    if len(texts) != PILE_SIZE:
        raise InputError(f"deck must hold {PILE_SIZE} cards, not {len(texts)}")
    pile: list[Card] = []
    for place, text in enumerate(texts, 1):
        card = _PACK.get(text.strip().upper()) if isinstance(text, str) else None
        if card is None:
            raise refusal(f"deck: card {place}", text, "a rank and a suit, like 10H or QS")
        if card in pile:
            raise InputError(f"deck: card {place}, {quoted(text)}, is in the pile twice")
        pile.append(card)
    counts = Counter(card.rank for card in pile)
    for rank, label in enumerate(RANKS, 1):
        wanted = 4 if rank == KING else 3
        if counts[rank] != wanted:
            raise InputError(f"deck must hold {wanted} cards of rank {label}, not {counts[rank]}")
    return tuple(pile)


def walk(marker: int, card: Card, *, lap: bool) -> tuple[int, ...]:
    """Each position that the marker steps onto, the last included."""
    if card.rank == KING:
        return ()
    step = 1 if card.red else -1
    spaces = (card.rank - marker) * step % 12 or (12 if lap else 0)
    return tuple((marker + step * space - 1) % 12 + 1 for space in range(1, spaces + 1))
