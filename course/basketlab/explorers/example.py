"""The baskets that an explorer works on, and what is true of them by definition."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from numbers import Integral
from typing import Any

from basketlab import truth
from basketlab.datasets import Dataset
from basketlab.errors import BasketlabError
from basketlab.notation import sorted_items
from basketlab.pictures.baskets import labels_of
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

    def tree(self, order: Iterable[Item] | None = None, after: int | None = None) -> Tree:
        """The FP-tree, or as much of it as there is after that many baskets."""
        header = self.header(order)
        weighted = truth.once_each(self.baskets[:after])
        return neat_tree(header, truth.prefix_counts(weighted, header))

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
    age = {path: number for number, path in enumerate(prefixes)}
    paths = sorted(prefixes, key=lambda path: [age[path[: n + 1]] for n in range(len(path))])
    return truth.as_tree(header, {path: prefixes[path] for path in paths})


def in_order(itemset: Itemset, order: Iterable[Item]) -> truth.Path:
    return tuple(sorted(itemset, key=list(order).index))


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


def as_text(baskets: Dataset) -> str:
    """One basket a line, as `from_text` reads them."""
    lines = zip(labels_of(baskets), baskets.rows, strict=True)
    return "\n".join(f"{label}: {', '.join(map(str, row))}" for label, row in lines)


def from_text(text: str, before: Dataset) -> Dataset:
    """Lines such as `Ann: tea, jam`. The name is optional, and spaces may stand for commas."""
    known = {str(item) for basket in before for item in basket}
    spaces_separate = not any(" " in name for name in known)
    labels: list[str] = []
    rows: list[list[str]] = []
    for line in filter(str.strip, text.splitlines()):
        label, items = ("", line) if ":" not in line else line.split(":", 1)
        labels.append(label.strip() or str(len(rows) + 1))
        rows.append(_names(items, spaces_separate))
    if all(re.fullmatch(r"0|[1-9][0-9]{0,17}", name) for row in rows for name in row):
        return _dataset(labels, [list(map(int, row)) for row in rows], before)
    return _dataset(labels, rows, before)


def _names(line: str, spaces_separate: bool) -> list[str]:
    pieces = re.split(r"[,;\t]", line)
    if len(pieces) == 1 and spaces_separate:
        pieces = line.split()
    return list(filter(None, (piece.strip(" \"'{}[]\xa0") for piece in pieces)))


def _dataset(labels: list[str], rows: Sequence[Sequence[Item]], before: Dataset) -> Dataset:
    table = {str(number): row for number, row in enumerate(rows)}
    baskets = Dataset(table, before.min_count, before.order)
    baskets.labels = labels  # two baskets may share a name
    return baskets
