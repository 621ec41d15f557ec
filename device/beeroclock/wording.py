"""Small pieces of English."""

from collections.abc import Sequence


def noun(amount: float, word: str) -> str:
    return word if amount == 1 else f"{word}s"


def counted(amount: float, word: str) -> str:
    return f"{amount:g} {noun(amount, word)}"


def listed(names: Sequence[str]) -> str:
    """Ana, Ben and Cy."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
