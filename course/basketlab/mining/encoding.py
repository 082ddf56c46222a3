"""From whatever the caller holds to rows of numbers."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from basketlab.errors import BasketlabError
from basketlab.mining.kernels.compiling import Array
from basketlab.mining.kernels.numbering import number_items
from basketlab.mining.kernels.tables import Rows, transpose
from basketlab.structures import Item

PLAIN = {list, tuple, set, frozenset}  # walking these runs none of the caller's code
MEMO_SLOTS = 1 << 16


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
    if not isinstance(baskets, Iterable):
        raise BasketlabError(f"mine takes a list of baskets, not {type(baskets).__name__}.")
    listed = list(baskets.values() if isinstance(baskets, Mapping) else baskets)
    if not set(map(type, listed)) <= PLAIN:
        listed = [_plain(basket, place) for place, basket in enumerate(listed, 1)]
    data = _from_lists(listed)
    _refuse_false_items(data.labels, listed)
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


def _from_lists(baskets: list[Any]) -> Encoded:
    room = sum(map(len, baskets)) + 1
    starts, items = np.zeros(len(baskets) + 1, np.int64), np.empty(room, np.uint32)
    seen = np.zeros((room, 2), np.uint32)  # memory that is never touched costs nothing
    memo = np.zeros((min(MEMO_SLOTS, 1 << (room // 16).bit_length()), 3), np.intp)
    numbers: defaultdict[Item, int] = defaultdict(count().__next__)
    done = number_items(id(baskets), id(numbers), id(int), memo, starts, items, seen)
    if done < len(baskets):
        raise BasketlabError(
            f"Basket {done + 1} holds something that cannot be an item, such as a list or a set: "
            f"{baskets[done]!r:.60}. Items are strings, numbers or tuples."
        )
    return Encoded(Rows(starts, items[: starts[-1]]), list(numbers), seen[: len(numbers), 0].copy())


def _refuse_false_items(labels: list[Item], baskets: list[Any]) -> None:
    """Padding and one-hot rows would be mined without complaint, and the result would be nonsense."""
    if not set(map(type, labels)) <= {str, int}:
        for label in labels:
            if label is None or repr(label) in {"nan", "<NA>", "NaT", "np.float64(nan)"}:
                raise BasketlabError(
                    f"The baskets hold {label}, which marks a missing value. Remove those first."
                )
    if labels and set(labels[:3]) <= {0, 1}:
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
    if column.dtype != bool and (strays := set(column.tolist()) - {0, 1}):
        raise BasketlabError(
            f"A table must be one-hot, all True and False or 1 and 0, but column {label!r} holds "
            f"{min(map(repr, strays)):.40}. Make a list of baskets from it, or use read_baskets."
        )
    return np.flatnonzero(column).astype(np.uint32)
