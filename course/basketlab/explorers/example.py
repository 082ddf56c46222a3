"""The baskets that an explorer works on, and what is true of them by definition."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain
from numbers import Integral
from typing import Any

from basketlab import truth
from basketlab.datasets import Dataset
from basketlab.errors import BasketlabError
from basketlab.notation import sorted_items
from basketlab.paths import in_order, top_down
from basketlab.pictures.drawing import is_collection
from basketlab.structures import Counts, Item, Itemset, Tree

MOST_BASKETS = 60
MOST_ITEMS = 24
LONGEST_BASKET = 10
MOST_FREQUENT = 300


class Example:
    """A few baskets and a minimum count. By default that is the data set's own, or else 2."""

    def __init__(self, baskets: Any, min_count: int | None = None) -> None:
        self.baskets = _small(baskets)
        self.min_count = self.baskets.min_count if min_count is None else min_count
        if not isinstance(self.min_count, Integral) or self.min_count < 1:
            raise BasketlabError(f"min_count is a whole number, 1 or more, not {min_count!r}.")
        self.totals: Counter[Item] = truth.item_totals(truth.once_each(self.baskets))

    @cached_property
    def items(self) -> list[Item]:
        """All items by falling count, with ties as the lesson has them."""
        present = dict.fromkeys([*self.baskets.order, *sorted_items(self.totals)])
        return sorted(filter(self.totals.get, present), key=lambda item: -self.totals[item])

    @cached_property
    def counts(self) -> Counter[Itemset]:
        return truth.subset_counts(self.baskets)

    @cached_property
    def frequent(self) -> Counts:
        found = {s: count for s, count in self.counts.items() if count >= self.min_count}
        if len(found) > MOST_FREQUENT:
            raise BasketlabError(
                f"{len(found):,} itemsets are frequent, and at most {MOST_FREQUENT} can be shown. "
                "Raise the minimum count."
            )
        return found

    def ordered(self, order: Iterable[Item] | None = None) -> list[Item]:
        """All items: those of `order` first, and the others by falling count."""
        return list(filter(self.totals.get, dict.fromkeys([*(order or ()), *self.items])))

    def header(self, order: Iterable[Item] | None = None) -> dict[Item, int]:
        return {x: self.totals[x] for x in self.ordered(order) if self.totals[x] >= self.min_count}

    def path_of(self, number: int, order: Iterable[Item] | None = None) -> truth.Path:
        """Where the basket with that number, counting from 0, ends in the tree."""
        return in_order(self.baskets[number], self.header(order))

    def prefixes(
        self, order: Iterable[Item] | None = None, after: int | None = None
    ) -> dict[truth.Path, int]:
        return truth.prefix_counts(truth.once_each(self.baskets[:after]), self.header(order))

    def tree(self, order: Iterable[Item] | None = None, after: int | None = None) -> Tree:
        """The FP-tree, or as much of it as there is after that many baskets."""
        header = self.header(order)
        return neat_tree(header, self.prefixes(header, after))

    def checked(self, items: Iterable[Item] | None) -> list[Item]:
        """Items that the caller named. One that no basket holds is most likely a slip."""
        if items is None:
            return []
        several = is_collection(items) or (isinstance(items, str) and items not in self.totals)
        named = list(items) if several else [items]
        for item in named:
            if item not in self.totals:
                raise BasketlabError(
                    f"No basket holds {items if isinstance(items, str) else item!r}."
                )
        return named


def neat_tree(header: Mapping[Item, int], prefixes: Mapping[truth.Path, int]) -> Tree:
    """The tree whose chains of links run from left to right, which is the easiest to read."""
    return truth.as_tree(header, {path: prefixes[path] for path in top_down(prefixes)})


def in_braces(path: truth.Path) -> str:
    """An itemset whose order matters to the story, so it is not sorted by name."""
    return "{" + ", ".join(map(str, path)) + "}"


def _small(baskets: Any) -> Dataset:
    members: list[Any] = list(baskets) if is_collection(baskets) else [None]
    if not all(map(is_collection, members)):
        raise BasketlabError('Baskets are a list of sets, such as [{"tea", "jam"}, {"tea"}].')
    rows = [list(basket) for basket in members]
    items = list(chain.from_iterable(rows))
    if not items:
        raise BasketlabError("There are no items in these baskets.")
    if not any(all(isinstance(item, kind) for item in items) for kind in (str, Integral)):
        raise BasketlabError("The items must be all strings or all integers.")
    for number, most, what in (
        (len(rows), MOST_BASKETS, "baskets"),
        (len(set(items)), MOST_ITEMS, "different items"),
        (max(len(set(row)) for row in rows), LONGEST_BASKET, "items in one basket"),
    ):
        if number > most:
            raise BasketlabError(f"An explorer takes up to {most} {what}, and here are {number:,}.")
    if isinstance(baskets, Dataset) and list(map(frozenset, baskets.rows)) == baskets:
        return baskets
    return Dataset({str(n): sorted_items(set(row)) for n, row in enumerate(rows, 1)}, min_count=2)
