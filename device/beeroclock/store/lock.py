"""Two daemons must not write to one folder: each would number its games the same."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from beeroclock.errors import InputError


@contextmanager
def exclusive(data: Path) -> Iterator[None]:
    """A folder that cannot be made or locked is no reason not to play."""
    with ExitStack() as held:
        with suppress(OSError):
            data.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(data, os.O_RDONLY)
            held.callback(os.close, descriptor)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(
                    f"{data} is in use by another Beer O'Clock: stop it, or choose another --data"
                ) from None
        yield
