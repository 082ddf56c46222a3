"""The trees of FP-Growth's recursion, each by its definition and not from the tree before it."""

from dataclasses import dataclass
from functools import cached_property

from basketlab import truth
from basketlab.explorers.example import Example, neat_tree
from basketlab.paths import base_in
from basketlab.structures import Item, Tree


@dataclass(frozen=True)
class Conditional:
    """The baskets that hold a suffix, as a tree of the items that come before it.

    The suffix is in header order, so its first item is the one that was added last.
    """

    example: Example
    suffix: truth.Path = ()

    @cached_property
    def outer(self) -> "Conditional":
        """The tree in which this suffix's first item was picked."""
        return Conditional(self.example, self.suffix[1:])

    @property
    def count(self) -> int:
        return self.example.counts[frozenset(self.suffix)]

    @cached_property
    def totals(self) -> dict[Item, int]:
        """The count, among these baskets, of each item that the pattern base holds."""
        if not self.suffix:
            return self.example.header()
        outer = list(self.outer.header)
        earlier = outer[: outer.index(self.suffix[0])]
        counts = {item: self.example.counts[frozenset((item, *self.suffix))] for item in earlier}
        return {item: count for item, count in counts.items() if count}

    @cached_property
    def header(self) -> dict[Item, int]:
        return {item: n for item, n in self.totals.items() if n >= self.example.min_count}

    @cached_property
    def prefixes(self) -> dict[truth.Path, int]:
        holders = filter(frozenset(self.suffix).issubset, self.example.baskets)
        return truth.prefix_counts(truth.once_each(holders), self.header)

    @property
    def tree(self) -> Tree:
        return neat_tree(self.header, self.prefixes)

    @property
    def base(self) -> list[tuple[truth.Path, int]]:
        """The conditional pattern base, without the empty prefix."""
        return base_in(self.outer.prefixes, self.suffix[0])
