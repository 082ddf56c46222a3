"""What the caller has stated about a file. Whatever is left out is guessed."""

from collections.abc import Iterable
from dataclasses import dataclass

from basketlab.errors import BasketlabError

Columns = str | int | Iterable[str | int] | None


@dataclass(frozen=True)
class Options:
    """The arguments of `read_baskets`."""

    layout: str | None
    basket: list[str]
    item: list[str]
    ignore: list[str]
    header: bool | None
    separator: str | None
    item_separator: str | None
    sheet: str | None

    def __post_init__(self) -> None:
        for name in ("separator", "item_separator"):
            value = getattr(self, name)
            is_usable = isinstance(value, str) and len(value) == 1 and value not in '"\r\n'
            if value is not None and not is_usable:
                raise BasketlabError(f'{name} must be one character such as ";", not {value!r}.')

    @property
    def columns(self) -> list[str]:
        return [*self.basket, *self.item, *self.ignore]


def as_names(columns: Columns) -> list[str]:
    """No column, one or several, as a list."""
    if columns is None:
        return []
    if isinstance(columns, str) or not isinstance(columns, Iterable):
        return [str(columns)]
    return list(map(str, columns))
