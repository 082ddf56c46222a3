"""Association rules. Like the itemsets, they stay in arrays until Python objects are asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any

import numpy as np

from basketlab.errors import BasketlabError
from basketlab.garbage import collector_paused
from basketlab.mining import memory
from basketlab.mining.arguments import whole
from basketlab.mining.display import SHOWN, preview
from basketlab.mining.itemsets import Itemsets, as_objects, contenders
from basketlab.mining.kernels.compiling import Array
from basketlab.notation import braces
from basketlab.structures import Rule

if TYPE_CHECKING:
    import pandas as pd

BATCH = 1 << 18  # rules to decode at a time; those of a batch share their frozensets
BYTES_PER_RULE = 200  # in a table, with what it takes to work the table out

# Each measure from the number of baskets and the counts of the rule, its left and its right side.
MEASURES = {
    "antecedent support": lambda n, both, left, right: left / n,
    "consequent support": lambda n, both, left, right: right / n,
    "support": lambda n, both, left, right: both / n,
    "confidence": lambda n, both, left, right: both / left,
    "lift": lambda n, both, left, right: both * n / (left * right),
    "leverage": lambda n, both, left, right: (both * n - left * right) / n**2,
    "conviction": lambda n, both, left, right: np.divide(
        left * (n - right), (left - both) * n, out=np.full(len(both), np.inf), where=left > both
    ),
    "count": lambda n, both, left, right: both,
}


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """Association rules, highest lift first. Loop over them, or see `to_frame` and `best`."""

    itemsets: Itemsets
    places: Array  # in `itemsets`, of each rule's items together, its left and its right side
    in_order: bool = False  # sorting waits until somebody looks

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[Rule]:
        return chain.from_iterable(batch._as_tuples() for batch in self.batches())

    def __getitem__(self, which: int | slice) -> Any:
        """One `Rule`, or `Rules` for a slice."""
        chosen = Rules(self.itemsets, self._sorted.places[which].reshape(-1, 3), in_order=True)
        return chosen if isinstance(which, slice) else next(iter(chosen))

    def best(self, n: int, by: str = "lift") -> Rules:
        """The n rules that score highest by a measure, in that order. Ties go to the commoner."""
        if by not in MEASURES:
            raise BasketlabError(f"by must be one of {', '.join(MEASURES)}, not {by!r}.")
        n, (scores,) = whole("n", n), self._columns([by])
        kept = contenders(scores, n)
        counts = self.itemsets.counts[self.places[kept, 0]].astype(np.int64)
        order = np.lexsort((-counts, -scores[kept]))
        return Rules(self.itemsets, self.places[kept[order[:n]]], in_order=True)

    def measures(self) -> dict[str, Array]:
        """The numeric columns of `to_frame`, as NumPy arrays."""
        advice = "Raise min_confidence or min_lift, or take .best(n) first."
        memory.require(BYTES_PER_RULE * len(self), f"A table of {len(self):,} rules", advice)
        return dict(zip(MEASURES, self._sorted._columns(MEASURES), strict=True))

    def to_frame(self) -> pd.DataFrame:
        """A table with mlxtend's names for the columns, and `count`."""
        import pandas as pd

        measures = self.measures()
        with collector_paused():
            left, right = self.sides(Itemsets.frozensets)
        return pd.DataFrame({"antecedents": left, "consequents": right, **measures}, copy=False)

    def batches(self) -> Iterator[Rules]:
        """The rules in order, in parts that are small enough to decode."""
        return (self[first : first + BATCH] for first in range(0, len(self), BATCH))

    def sides(self, decode: Callable[[Itemsets], Iterable[Any]]) -> tuple[Array, Array]:
        """The antecedents and the consequents. An itemset in many rules is decoded once."""
        distinct, where = np.unique(self._sorted.places[:, 1:].ravel(), return_inverse=True)
        decoded = as_objects(decode(self.itemsets.take(distinct)))
        return decoded[where[0::2]], decoded[where[1::2]]

    @cached_property
    def _sorted(self) -> Rules:
        if self.in_order or not len(self):
            return replace(self, in_order=True)
        return self.best(len(self))

    def _columns(self, names: Iterable[str]) -> list[Array]:
        counts = self.itemsets.counts[self.places.T].astype(np.int64, order="C")
        return [MEASURES[name](self.itemsets.n_baskets, *counts) for name in names]

    @collector_paused()
    def _as_tuples(self) -> list[Rule]:
        columns = [*self.sides(Itemsets.frozensets), *self._columns(Rule._fields[2:])]
        rows = zip(*(column.tolist() for column in columns), strict=True)
        # This is what `Rule._make` does, without a call into Python for each rule.
        return list(map(tuple.__new__, repeat(Rule), rows))

    def __repr__(self) -> str:
        top = self[:SHOWN] if self.in_order else self.best(SHOWN)
        lines = [
            f"{rule.support:8.4f}  {rule.confidence:10.3f}  {rule.lift:8.2f}  "
            f"{braces(rule.antecedent)} -> {braces(rule.consequent)}"
            for rule in top
        ]
        heading = " support  confidence      lift  rule"
        return preview(f"{len(self):,} rules", heading, lines, len(self))
