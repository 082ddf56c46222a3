"""Association rules. Like the itemsets, they stay in arrays until Python objects are asked for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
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

BATCH = 1 << 16  # rules to decode at a time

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
        places = self._sorted.places
        for first in range(0, len(places), BATCH):
            batch = Rules(self.itemsets, places[first : first + BATCH])
            numbers = (batch._measure(name).tolist() for name in Rule._fields[2:])
            with collector_paused():
                rules = list(map(Rule._make, zip(*batch._sides(), *numbers, strict=True)))
            yield from rules

    def __getitem__(self, which: int | slice) -> Any:
        """One `Rule`, or `Rules` for a slice."""
        chosen = Rules(self.itemsets, self._sorted.places[which].reshape(-1, 3), in_order=True)
        return chosen if isinstance(which, slice) else next(iter(chosen))

    def best(self, n: int, by: str = "lift") -> Rules:
        """The n rules that score highest by a measure, in that order. Ties go to the commoner."""
        if by not in MEASURES:
            raise BasketlabError(f"by must be one of {', '.join(MEASURES)}, not {by!r}.")
        n, scores = whole("n", n), self._measure(by)
        kept = contenders(scores, n)
        counts = self.itemsets.counts[self.places[kept, 0]].astype(np.int64)
        order = np.lexsort((-counts, -scores[kept]))
        return Rules(self.itemsets, self.places[kept[order[:n]]], in_order=True)

    def measures(self) -> dict[str, Array]:
        """The numeric columns of `to_frame`, as NumPy arrays."""
        advice = "Raise min_confidence or min_lift, or take .best(n) first."
        memory.require(200 * len(self), f"A table of {len(self):,} rules", advice)
        rules = self._sorted
        return {name: rules._measure(name) for name in MEASURES}

    def to_frame(self) -> pd.DataFrame:
        """A table with mlxtend's names for the columns, and `count`."""
        import pandas as pd

        rules = self._sorted
        measures = rules.measures()
        left, right = rules._sides()
        return pd.DataFrame({"antecedents": left, "consequents": right, **measures})

    @cached_property
    def _sorted(self) -> Rules:
        if self.in_order or not len(self):
            return replace(self, in_order=True)
        return self.best(len(self))

    def _measure(self, name: str) -> Array:
        counts = self.itemsets.counts[self.places.T].astype(np.int64)
        return np.asarray(MEASURES[name](self.itemsets.n_baskets, *counts))

    def _sides(self) -> tuple[Array, Array]:
        """The antecedents and the consequents. An itemset in many rules is decoded once."""
        distinct, where = np.unique(self.places[:, 1:].ravel(), return_inverse=True)
        sides = as_objects(self.itemsets.take(distinct).decoded())[where]
        return sides[0::2], sides[1::2]

    def __repr__(self) -> str:
        top = self[:SHOWN] if self.in_order else self.best(SHOWN)
        lines = [
            f"{rule.support:8.4f}  {rule.confidence:10.3f}  {rule.lift:8.2f}  "
            f"{braces(rule.antecedent)} -> {braces(rule.consequent)}"
            for rule in top
        ]
        heading = " support  confidence      lift  rule"
        return preview(f"{len(self):,} rules", heading, lines, len(self))
