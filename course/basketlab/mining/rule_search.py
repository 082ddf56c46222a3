"""From frequent itemsets to their rules."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from basketlab.errors import BasketlabError
from basketlab.mining.arguments import number
from basketlab.mining.itemsets import Itemsets
from basketlab.mining.kernels.compiling import Array
from basketlab.mining.kernels.rules import EMPTY, Index, Wanted, fill_index, find_rules
from basketlab.mining.rules import Rules
from basketlab.mining.running import Harvest, Output
from basketlab.structures import Item

ITEMSETS_PER_PART = 2048
FEW_ITEMSETS = 4096  # their rules are found sooner than threads are started
MOST_PARTS = 64
LONGEST = 64  # a result holds every subset of its itemsets, so none is this long


def rules_of(
    found: Itemsets, min_confidence: Any, min_lift: Any, consequent: Any, containing: Any
) -> Rules:
    if found.kind != "all":
        raise BasketlabError(
            f"Rules need the count of every frequent itemset, and this result has only the "
            f'{found.kind} ones. Mine again with kind="all".'
        )
    right, anywhere = (
        _named(found, "consequent", consequent),
        _named(found, "containing", containing),
    )
    wanted = Wanted(
        number("min_confidence", min_confidence, most=1),
        number("min_lift", min_lift),
        found.n_baskets,
        _marked(found, right) if right else np.ones(len(found.labels), np.bool_),
        len(right),
    )
    index = _index_of(found)

    def fill(rows: Array, out: Array, stop: Array) -> tuple[Array, bool]:
        moved = np.empty(LONGEST, np.int64)
        used, complete = find_rules(found.rows, found.counts, index, wanted, rows, out, stop, moved)
        return out[:used], complete

    rows = _rows_with(found, right | anywhere)
    parts = np.array_split(rows, min(MOST_PARTS, len(rows) // ITEMSETS_PER_PART + 1))
    advice = "Raise min_confidence or min_lift, or mine with a higher threshold or a max_size."
    threads = found.request.threads if len(rows) > FEW_ITEMSETS else 0
    outputs = Harvest(fill, _weigh, "rules", advice).run(parts, threads)
    return Rules(found, np.concatenate([output.written for output in outputs]).reshape(-1, 3))


def _weigh(written: Array) -> Output:
    # To score and sort a rule takes about four times its own three numbers.
    return Output(written, len(written) // 3, 0, 5 * written.nbytes)


def _named(found: Itemsets, argument: str, value: Any) -> set[Item]:
    """The items that an argument names, be it one item or several."""
    if value is None:
        return set()
    known = set(found.all_items)
    is_one = isinstance(value, str | bytes) or not isinstance(value, Iterable)
    items = [value] if is_one or (isinstance(value, tuple) and value in known) else list(value)
    if not items:
        raise BasketlabError(f"{argument} must name at least one item.")
    for item in items:
        if not isinstance(item, Hashable) or item not in known:
            raise BasketlabError(f"{argument} names {item!r}, which is in no basket.")
    return set(items)


def _marked(found: Itemsets, items: set[Item]) -> Array:
    return np.array([label in items for label in found.labels], np.bool_)


def _rows_with(found: Itemsets, items: set[Item]) -> Array:
    """The places of the itemsets that hold all of the items."""
    if not items or not len(found):
        return np.arange(len(found))
    hits = _marked(found, items)[found.rows.items]
    return np.flatnonzero(np.add.reduceat(hits, found.rows.starts[:-1]) == len(items))


def _index_of(found: Itemsets) -> Index:
    random = np.random.default_rng(0)
    while True:  # among a million itemsets, two keys clash once in 40 million tries
        index = Index(
            random.integers(1 << 64, size=len(found.labels), dtype=np.uint64),
            np.empty(len(found), np.uint64),
            np.full(2 << len(found).bit_length(), EMPTY, np.int64),
        )
        if fill_index(found.rows, index):
            return index
