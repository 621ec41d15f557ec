"""The outcome of one check."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "FAULT", "unknown"]
    part: str
    detail: str
    fix: str = ""


def ok(part: str, detail: str) -> Finding:
    return Finding("ok", part, detail)


def fault(part: str, detail: str, fix: str) -> Finding:
    return Finding("FAULT", part, detail, fix)


def unknown(part: str, why: str) -> Finding:
    return Finding("unknown", part, why)
