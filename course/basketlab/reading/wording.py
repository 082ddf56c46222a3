"""How messages show what is in a file."""

from collections.abc import Iterable

from basketlab.notation import listed

LONGEST = 60  # characters of one value


def quoted(values: Iterable[str], most: int = 8) -> str:
    """The first few values, quoted, so that odd characters show and do nothing."""
    short = (value if len(value) <= LONGEST else value[: LONGEST - 3] + "..." for value in values)
    return listed(map(repr, short), most)
