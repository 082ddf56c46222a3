"""From whatever the caller holds to rows of numbers."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, count, islice
from numbers import Real
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from basketlab.errors import BasketlabError
from basketlab.mining.kernels.compiling import Array
from basketlab.mining.kernels.numbering import COUNT, PLAIN, Numbering, number_items, total_length
from basketlab.mining.kernels.tables import Rows, transpose
from basketlab.structures import Item

MEMO_SLOTS = 1 << 16
MISSING = {"None", "nan", "<NA>", "NaT"}


class Encoded(NamedTuple):
    """Baskets in which item number n stands for `labels[n]` and is in `counts[n]` of them."""

    rows: Rows
    labels: list[Item]
    counts: Array

    @property
    def n_baskets(self) -> int:
        return len(self.rows.starts) - 1


def encode(baskets: Any) -> Encoded:
    pandas = sys.modules.get("pandas")  # if it is not loaded, this is no DataFrame
    if pandas and isinstance(baskets, pandas.DataFrame):
        return _from_one_hot(baskets.items(), len(baskets))
    if isinstance(baskets, np.ndarray) and baskets.ndim == 2 and baskets.dtype == bool:
        return _from_one_hot(enumerate(baskets.T), len(baskets))
    if isinstance(baskets, str | bytes | PathLike):
        raise BasketlabError(
            "mine takes baskets, not text. For a file: mine(read_baskets(path), ...)."
        )
    if hasattr(baskets, "columns"):  # to loop over it would give its columns, not its rows
        raise BasketlabError("mine takes a table only from pandas. Call .to_pandas() on it first.")
    if not isinstance(baskets, Iterable):
        raise BasketlabError(f"mine takes a list of baskets, not {type(baskets).__name__}.")
    if not isinstance(baskets, list):
        baskets = list(baskets.values() if isinstance(baskets, Mapping) else baskets)
    data = _from_list(baskets)
    _refuse_false_items(data.labels, baskets)
    return data


def _plain(basket: Any, place: int) -> list[Item]:
    if isinstance(basket, str | bytes):
        raise BasketlabError(
            f"Basket {place} is the string {basket[:40]!r}, not a list of items. "
            'Split it first, as with basket.split(","), or write [basket] if it is one item.'
        )
    if not isinstance(basket, Iterable):
        raise BasketlabError(f"Basket {place} is {basket!r:.40}, not a list or set of items.")
    if isinstance(basket, Mapping):
        return [item for item, quantity in basket.items() if quantity]
    return list(basket.tolist() if isinstance(basket, np.ndarray) else basket)


def _from_list(baskets: list[Any]) -> Encoded:
    n_items = total_length(id(baskets), PLAIN)
    if n_items < 0:
        return _from_list([_plain(basket, place) for place, basket in enumerate(baskets, 1)])
    room = n_items + 1
    starts, items = np.zeros(len(baskets) + 1, np.int64), np.empty(room, np.uint32)
    seen = np.zeros((room, 2), np.uint32)  # memory that is never touched costs nothing
    memo = np.zeros((min(MEMO_SLOTS, 1 << (room // 8).bit_length()), 2), np.intp)
    numbers: defaultdict[Item, int] = defaultdict(count().__next__)
    numbering = Numbering(id(numbers), memo, seen, _has_large_integers(baskets))
    done = number_items(id(baskets), id(list), numbering, Rows(starts, items))
    if len(baskets) != len(starts) - 1:
        raise BasketlabError("The list of baskets changed while it was being read.")
    if done < len(baskets):
        raise BasketlabError(
            f"Basket {done + 1} holds something that cannot be an item, such as a list or a set: "
            f"{baskets[done]!r:.60}. Items are strings, numbers or tuples."
        )
    return Encoded(
        Rows(starts, items[: starts[-1]]), list(numbers), seen[: len(numbers), COUNT].copy()
    )


def _has_large_integers(baskets: list[Any]) -> bool:
    """Equal integers above 256 are often separate objects. A wrong guess costs only time."""
    sample = islice(chain.from_iterable(baskets[:: len(baskets) // 16 + 1]), 1000)
    return any(type(item) is int and item > 256 for item in sample)


def _refuse_false_items(labels: list[Item], baskets: list[Any]) -> None:
    """Padding and one-hot rows could be mined, but the result would be nonsense."""
    for label in labels:
        if not isinstance(label, (str, int)) and str(label) in MISSING:
            raise BasketlabError(
                f"The baskets hold {label}, which marks a missing value. Remove those first."
            )
    if len(labels) == 2 and set(labels) == {0, 1} and len(baskets) > 1:
        widths = set(map(len, baskets))
        if len(widths) == 1 and (widths.pop() > 2 or isinstance(labels[0], bool | np.bool_)):
            raise BasketlabError(
                "These baskets look like one-hot rows. "
                "Pass them as a DataFrame, with the items as the names of its columns."
            )


def _from_one_hot(columns: Iterable[tuple[Item, Any]], n_baskets: int) -> Encoded:
    holders: dict[Item, Array] = {}
    for label, column in columns:
        if label in holders:
            raise BasketlabError(f"The table has two columns named {label!r}.")
        holders[label] = _rows_marked(label, np.asarray(column))
    counts = np.array([len(rows) for rows in holders.values()], np.uint32)
    by_item = Rows(
        np.concatenate([[0], np.cumsum(counts, dtype=np.int64)]),
        np.concatenate([np.empty(0, np.uint32), *holders.values()]),
    )
    return Encoded(transpose(by_item, n_baskets), list(holders), counts)


def _rows_marked(label: Item, column: Array) -> Array:
    if column.dtype != bool:
        # Comparing with 0 and 1 is quick for numbers, but text and pandas' NA need a closer look.
        odd = column[(column != 0) & (column != 1)] if column.dtype.kind in "iuf" else column
        for value in odd.tolist():
            if not (isinstance(value, Real | np.bool_) and value in (0, 1)):
                raise BasketlabError(
                    f"A table must be one-hot, all True and False or 1 and 0, but column {label!r} "
                    f"holds {value!r:.40}. Make a list of baskets from it, or use read_baskets."
                )
    return np.flatnonzero(column).astype(np.uint32)
