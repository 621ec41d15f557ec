"""The one kind of error that is meant for people to read."""


class InputError(Exception):
    """A bad file, argument or move. The message names the cause and the place."""
