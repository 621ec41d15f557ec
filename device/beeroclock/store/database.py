"""The database file: making it, opening it, and putting a damaged one out of harm's way."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

FILE_NAME = "beeroclock.db"
VERSION = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    night INTEGER NOT NULL,
    header TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('open', 'closed', 'set-aside')),
    result TEXT
);
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE memory (id INTEGER PRIMARY KEY CHECK (id = 1), settings TEXT NOT NULL);
PRAGMA user_version = {VERSION};
COMMIT;
PRAGMA journal_mode = WAL;
"""

# SQLITE_ERROR is what a missing table or column gives.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class DamagedError(Exception):
    """The file is not a database of ours."""


class NewerError(Exception):
    """The file was written by a later release."""


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


@contextmanager
def noticing_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise DamagedError(str(error)) from error
        raise
    except UnicodeDecodeError as error:  # SQLite's own message quoted the garbled bytes
        raise DamagedError("its schema is garbled") from error


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view, which changes nothing and works on a read-only disk."""
    if not path.stat().st_size:  # SQLite would call this a new database, and delete its log
        raise DamagedError("the file is empty")
    with noticing_damage(), closing(_open_read_only(path)) as database:
        database.text_factory = bytes
        database.execute("BEGIN")
        [version] = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise NewerError(f"its version is {version}, and this program reads {VERSION}")
        if version != VERSION:
            raise DamagedError("it has no version")
        yield database


def _open_read_only(path: Path) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?mode=ro"
    if not _beside(path, "-wal").exists():
        return sqlite3.connect(f"{uri}&immutable=1", uri=True)
    if _beside(path, "-shm").exists():
        return sqlite3.connect(uri, uri=True)
    # A log without its index has no writer. Index it in memory, as the disk may be read-only.
    database = sqlite3.connect(f"{uri}&vfs=unix-none", uri=True)
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    return database


def open_for_writing(path: Path) -> sqlite3.Connection:
    if not path.exists():
        _create(path)
    database = sqlite3.connect(path)
    try:
        database.execute("PRAGMA synchronous = FULL")  # NORMAL loses rows in a power cut
    except BaseException:
        database.close()
        raise
    return database


def _create(path: Path) -> None:
    """Whole or not at all, so that an empty file always means damage."""
    path.parent.mkdir(parents=True, exist_ok=True)
    keep_aside(path)  # a log left without its database must not be applied to the new one
    draft = _beside(path, ".new")
    for suffix in ("", "-journal", "-wal", "-shm"):
        _beside(draft, suffix).unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database:
        database.execute("PRAGMA synchronous = OFF")  # one sync below does for all of it
        database.executescript(_SCHEMA)
    _sync(draft)
    draft.rename(path)
    _sync(path.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def keep_aside(path: Path) -> Path:
    """Rename the database and its log. Nothing is ever deleted or overwritten."""
    suffixes = ("-wal", "-shm", "")
    names = (path.with_name(f"damaged-{number}.db") for number in count(1))
    kept = next(name for name in names if not any(_beside(name, s).exists() for s in suffixes))
    for suffix in suffixes:
        if _beside(path, suffix).exists():
            _beside(path, suffix).rename(_beside(kept, suffix))
    return kept
