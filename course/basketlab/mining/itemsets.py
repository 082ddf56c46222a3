"""The result of `mine`. It stays in arrays until Python objects are asked for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING, Any

import numpy as np

from basketlab.garbage import collector_paused
from basketlab.mining import memory
from basketlab.mining.arguments import Request, whole
from basketlab.mining.display import SHOWN, preview
from basketlab.mining.kernels.compiling import Array
from basketlab.mining.kernels.tables import Rows
from basketlab.notation import braces
from basketlab.structures import Counts, Item, Itemset

if TYPE_CHECKING:
    import pandas as pd

    from basketlab.mining.rules import Rules

BATCH = 1 << 13  # itemsets to decode at a time

# A frozenset has room for four items in itself. A larger one has a table that grows fourfold.
SMALL_SET, BYTES_PER_SET, BYTES_PER_ITEM = 4, 350, 96


@dataclass(frozen=True, eq=False, repr=False)
class Itemsets:
    """Frequent itemsets with their counts. See `to_dict`, `to_frame` and `rules`."""

    rows: Rows
    counts: Array
    labels: list[Item]  # the item that each number in `rows` stands for
    all_items: list[Item]  # frequent or not
    n_baskets: int
    min_count: int
    request: Request

    @property
    def kind(self) -> str:
        return self.request.kind

    @property
    def sizes(self) -> Array:
        """How many items each itemset has."""
        return np.diff(self.rows.starts)

    def __len__(self) -> int:
        return len(self.counts)

    def __iter__(self) -> Iterator[Itemset]:
        batches = self.batches(np.arange(len(self)))
        return chain.from_iterable(batch.frozensets() for batch in batches)

    def to_dict(self) -> Counts:
        """Each itemset, as a frozenset, with its count."""
        with collector_paused():
            return dict(zip(self.frozensets(), self.counts.tolist(), strict=True))

    def to_frame(self) -> pd.DataFrame:
        """A table with mlxtend's columns and `count`, most frequent first."""
        import pandas as pd

        order = self.ranking(len(self))
        counts = self.counts[order].astype(np.int64)
        with collector_paused():
            itemsets = as_objects(self.frozensets())[order]
        return pd.DataFrame(
            {"support": counts / self.n_baskets, "itemsets": itemsets, "count": counts}
        )

    def rules(
        self,
        min_confidence: float = 0.0,
        *,
        min_lift: float = 0.0,
        consequent: Any = None,
        containing: Any = None,
    ) -> Rules:
        """The association rules that meet both thresholds.

        consequent  an item or a set of items: keep the rules with exactly that right side
        containing  an item or a set of items: keep the rules that have them on either side
        """
        from basketlab.mining.rule_search import rules_of

        return rules_of(self, min_confidence, min_lift, consequent, containing)

    def frozensets(self) -> Iterator[Itemset]:
        """The itemsets in the order of `counts`, provided that all of them would fit in memory."""
        sizes = self.sizes
        n_bytes = BYTES_PER_SET * len(self) + BYTES_PER_ITEM * int(sizes[sizes > SMALL_SET].sum())
        advice = "Mine with a higher threshold or with top_k, or loop over the result instead."
        memory.require(n_bytes, f"{len(self):,} itemsets as Python objects", advice)
        return map(frozenset, self.members())

    def members(self) -> Iterator[Iterator[Item]]:
        """The items of each itemset. Use up one iterator before you take the next."""
        items = iter(as_objects(self.labels)[self.rows.items].tolist())
        return map(islice, repeat(items), self.sizes.tolist())

    def batches(self, places: Array) -> Iterator[Itemsets]:
        """The itemsets at the given places, a few thousand at a time."""
        return (self.take(places[first : first + BATCH]) for first in range(0, len(places), BATCH))

    def take(self, places: Array) -> Itemsets:
        """The itemsets at the given places."""
        firsts = self.rows.starts[places]
        sizes = self.rows.starts[places + 1] - firsts
        starts = np.concatenate([[0], np.cumsum(sizes)])
        items = self.rows.items[np.repeat(firsts - starts[:-1], sizes) + np.arange(starts[-1])]
        return replace(self, rows=Rows(starts, items), counts=self.counts[places])

    def after(self, other: Itemsets) -> Itemsets:
        """Those of a search with a higher threshold, which numbers items alike, then these."""
        starts = np.concatenate([other.rows.starts[:-1], self.rows.starts + other.rows.starts[-1]])
        rows = Rows(starts, np.concatenate([other.rows.items, self.rows.items]))
        return replace(self, rows=rows, counts=np.concatenate([other.counts, self.counts]))

    def first(self, k: int) -> Itemsets:
        """The k most frequent. Of equals the smaller come first, so no subset is left behind."""
        return self.take(self.ranking(whole("k", k)))

    def ranking(self, k: int) -> Array:
        """The places of the first k, in that order."""
        places = contenders(self.counts, k)
        order = np.lexsort((self.sizes[places], -self.counts[places].astype(np.int64)))
        return places[order[:k]]

    def __repr__(self) -> str:
        kind = "frequent" if self.kind == "all" else self.kind
        title = f"{len(self):,} {kind} itemsets in {self.n_baskets:,} baskets"
        top = self.first(SHOWN).to_dict()
        lines = [f"{count:>9,}  {braces(itemset)}" for itemset, count in top.items()]
        return preview(title, "    count  itemset", lines, len(self))


def as_objects(values: Iterable[Any]) -> Array:
    """An array of the very objects. `np.array` would take tuples apart."""
    return np.fromiter(values, object)


def contenders(scores: Array, k: int) -> Array:
    """The places of the k highest scores and of any that tie with them. It spares a full sort."""
    return np.flatnonzero(scores >= (np.partition(scores, -k)[-k] if k < len(scores) else -np.inf))
