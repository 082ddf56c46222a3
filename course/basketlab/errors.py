"""The error that users are meant to read."""


class BasketlabError(ValueError):
    """Bad input or a missing step. The message names the cause, and the way forward if any."""
