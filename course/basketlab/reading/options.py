"""What the caller has stated about a file. Whatever is left out is guessed."""

from collections.abc import Iterable
from dataclasses import dataclass

from basketlab.errors import BasketlabError

Columns = str | int | Iterable[str | int] | None

# Each layout, with the other names that it goes by.
LAYOUTS = {
    "long": ["orderlines", "single"],
    "lines": ["ragged", "padded", "wide", "basket", "fimi", "spmf"],
    "list": ["listincell", "braces", "pythonlist"],
    "onehot": ["counts", "countmatrix", "matrix"],
    "attributes": ["arff"],
}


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
            if value is not None and (len(value) != 1 or value in '"\r\n'):
                raise BasketlabError(f'{name} must be one character such as ";", not {value!r}.')

    @property
    def columns(self) -> list[str]:
        return [*self.basket, *self.item, *self.ignore]


def layout_named(name: str | None) -> str | None:
    """The layout's own name, however it was spelt."""
    if name is None:
        return None
    letters = "".join(filter(str.isalpha, str(name).lower()))
    for layout, others in LAYOUTS.items():
        if letters in (layout, *others):
            return layout
    raise BasketlabError(f"There is no layout {name!r}. Choose from {', '.join(LAYOUTS)}.")


def as_names(columns: Columns) -> list[str]:
    """No column, one or several, as a list."""
    if columns is None:
        return []
    several = isinstance(columns, Iterable) and not isinstance(columns, str)
    return list(map(str, columns if several else [columns]))  # type: ignore[arg-type]
