"""The one kind of error that callers are expected to handle."""


class KeyboardError(Exception):
    """An expected failure, whose message names the cause and can be shown to the user."""
