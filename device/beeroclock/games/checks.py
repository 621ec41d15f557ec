"""Checks on the values in a move or a header. Each refusal names the field and the value."""

import json
from collections.abc import Sequence
from typing import Any

from beeroclock.errors import InputError

_LONGEST_QUOTE = 48


def quoted(value: object) -> str:
    """A value as it would be typed in a record, cut short if it is long."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    text = text.encode(errors="backslashreplace").decode()
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def refusal(field: str, value: object, wanted: str) -> InputError:
    return InputError(f"{field} must be {wanted}, not {quoted(value)}")


def whole_number(field: str, value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise refusal(field, value, f"a whole number from {least} to {most}")
    return value


def one_of(field: str, value: object, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise refusal(field, value, f"one of {', '.join(choices)}")
    return value


def list_of(field: str, value: object, wanted: str) -> list[Any]:
    if not isinstance(value, list):
        raise refusal(field, value, f"a list of {wanted}")
    return value


def mapping(field: str, value: object, example: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise refusal(field, value, f"like {example}")
    return value
