"""How messages show what is in a file."""

from collections.abc import Iterable


def listed(values: Iterable[str], most: int = 8) -> str:
    """The first few values, quoted, so that odd characters show and do nothing."""
    shown = [repr(value if len(value) <= 60 else value[:57] + "...") for value in values]
    more = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
