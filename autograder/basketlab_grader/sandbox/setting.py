"""How children are set up. It is all that a warm process is ever told."""

from typing import NamedTuple


class Setting(NamedTuple):
    """`preload` names slow libraries to import in advance, on nobody's time.

    `libraries` are those that the exercise allows besides the standard library, NumPy and pandas.
    """

    scratch: str
    confined: bool
    user: str | None
    preload: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()
