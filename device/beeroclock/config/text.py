"""From the bytes that some editor saved to plain text."""

import codecs
import re
from pathlib import Path

LARGEST_FILE = 64 * 1024

# Outside comments, Western text in Windows-1252 is ASCII, curly quotes, no-break spaces and the odd
# accented letter. Other high bytes, or a run of them, mean a code page that we could only guess.
_NOT_WESTERN = re.compile(rb"[\x80-\x90\x95-\x9f\xa1-\xbf]|[\xc0-\xff]{3}")


class ConfigError(Exception):
    """A fault in the config file. `headline` is the little that fits on the panel."""

    def __init__(self, problem: str, line: int | None = None, headline: str | None = None) -> None:
        super().__init__(f"line {line}: {problem}" if line else problem)
        self.headline = headline or (f"Config line {line} is wrong" if line else "Bad config file")


def read_text(path: Path) -> str:
    """The file's text, with Unix line ends and ordinary spaces."""
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        problem = f"cannot be read: {error.strerror}"
        raise ConfigError(problem, headline="Cannot read the config file") from None
    if len(raw) > LARGEST_FILE:
        raise ConfigError(f"is larger than {LARGEST_FILE // 1024} KB, the limit for a config file")
    if raw.startswith(b"{\\rtf"):
        raise ConfigError(
            "was saved as rich text (RTF). In TextEdit choose Format > Make Plain Text, then save",
            headline="Config is not plain text",
        )
    text = _decode(raw).replace("\ufeff", "").replace("\xa0", " ")
    if "\0" in text:
        raise ConfigError("is not a text file", headline="Config is not plain text")
    return re.sub("\r+\n|[\r\u2028\u2029]", "\n", text)


def _decode(raw: bytes) -> str:
    try:
        return raw.decode(_unicode_encoding(raw))
    except UnicodeDecodeError:
        pass
    for number, line in enumerate(raw.splitlines(), start=1):
        if _NOT_WESTERN.search(line.partition(b"#")[0]):
            raise ConfigError("has letters in an unknown encoding: save the file as UTF-8", number)
    return raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _unicode_encoding(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no byte-order mark, the first character gives UTF-16 away: in TOML it is ASCII.
    if raw[:1] == b"\0":
        return "utf-16-be"
    return "utf-16-le" if raw[1:2] == b"\0" else "utf-8"
