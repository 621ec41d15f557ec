"""Game records as files."""

import codecs
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from beeroclock.errors import InputError
from beeroclock.games.checks import list_of, mapping, quoted
from beeroclock.party.match import Match

LARGEST_RECORD = 1024 * 1024

Record = Match  # a record that has been read is a game that has been refereed


def read_record(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_RECORD + 1)
        if len(data) > LARGEST_RECORD:
            raise InputError("the file is over 1 MB, too large for a record")
        return referee(_parse(_decode(data)))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def referee(record: object) -> Match:
    header = dict(mapping("a record", record, '{"format": 1, "game": "clock", ...}'))
    moves = header.pop("moves", [])
    match = Match.begin(header)
    for number, move in enumerate(list_of("moves", moves, "moves"), 1):
        try:
            match = match.play(move)
        except InputError as error:
            raise InputError(f"move {number}: {error}") from None
    return match


def record_text(record: Mapping[str, Any]) -> str:
    """JSON with a line for each field and each move."""

    def line(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    fields = [f" {line(name)}: {line(value)}" for name, value in record.items() if name != "moves"]
    moves = ",".join(f"\n  {line(move)}" for move in record["moves"])
    return "{\n" + ",\n".join([*fields, f' "moves": [{moves}\n ]']) + "\n}"


def _decode(data: bytes) -> str:
    utf_16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf_16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: this is not UTF-8 text; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _parse(text: str) -> object:
    if not text.strip():
        raise InputError("the file is empty")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        found = text[error.pos : error.pos + 12].partition("\n")[0]
        if found[:1] in ("“", "”"):
            cause = 'curly quotes must be straight ones (")'
        else:
            cause = f"not valid JSON: {error.msg.removesuffix(' at').lower()}"
        where = f"at {quoted(found)}" if found else "at the end"
        raise InputError(f"line {error.lineno}: {cause}, {where}") from None
    except RecursionError:
        raise InputError("brackets are nested too deeply for a record") from None
    except ValueError:
        raise InputError("a number has too many digits for a record") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise InputError(f"{quoted(name)} is given twice, the second time as {quoted(value)}")
        fields[name] = value
    return fields
