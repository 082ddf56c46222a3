"""A table of baskets with a minimum count, and the orders in which its items may stand."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import combinations, pairwise

from basketlab.datasets import Dataset
from basketlab.paths import in_order
from basketlab.truth import item_totals, once_each, prefix_counts, subset_counts

# On paper every item is its name, so integer items are strings here.
Path = tuple[str, ...]
Nodes = dict[Path, int]  # a tree as the count at the end of each path, parents first
Table = Mapping[str, Iterable[object]]


class Problem:
    """What a sheet asks about. `rows` lists each basket's items under its label."""

    def __init__(self, table: Table, min_count: int) -> None:
        self.rows = {label: list(dict.fromkeys(map(str, row))) for label, row in table.items()}
        self.min_count = min_count
        totals = item_totals(once_each(self.rows.values()))
        self.counts = {item: totals[item] for item in sorted(totals, key=by_name)}
        self.items = tuple(self.counts)
        self.frequent = {item: n for item, n in self.counts.items() if n >= min_count}

    @property
    def baskets(self) -> Dataset:
        return Dataset(self.rows, self.min_count)

    @cached_property
    def itemsets(self) -> Counter[frozenset[str]]:
        """The count of each set of frequent items."""
        return subset_counts(self.frequent.keys() & row for row in self.rows.values())

    @property
    def patterns(self) -> dict[frozenset[str], int]:
        """The frequent itemsets, short ones first."""
        ranked = sorted(self.itemsets, key=lambda items: (len(items), sorted(map(by_name, items))))
        return {items: n for items in ranked if (n := self.itemsets[items]) >= self.min_count}

    def tree(self, order: Sequence[str]) -> Nodes:
        return dict(prefix_counts(once_each(self.rows.values()), order))

    def holders(self, items: Iterable[str]) -> list[str]:
        """The labels of the baskets that hold all of the items."""
        wanted = set(items)
        return [label for label, row in self.rows.items() if wanted.issubset(row)]

    def through(self, path: Path, order: Sequence[str]) -> list[str]:
        """The labels of the baskets that go through the node at the end of the path."""
        return [
            label for label, row in self.rows.items() if in_order(row, order)[: len(path)] == path
        ]

    def valid_order(self, like: Iterable[str], paths: Iterable[Path] = ()) -> list[str]:
        """The frequent items by falling count. Ties stand as in `paths`, or else as in `like`."""
        counts = {item: self.frequent[item] for item in like if item in self.frequent}
        return falling_order(counts | self.frequent, paths)

    def is_valid(self, order: Sequence[str]) -> bool:
        return sorted(order) == sorted(self.frequent) and is_falling(order, self.counts)


def by_name(item: str) -> tuple[int, str]:
    """A sort key that puts 9 before 10."""
    return (len(item) if item.isdecimal() else 0, item.casefold())


def is_falling(order: Iterable[str], counts: Mapping[str, int]) -> bool:
    return all(counts[first] >= counts[second] for first, second in pairwise(order))


def falling_order(counts: Mapping[str, int], paths: Iterable[Path] = ()) -> list[str]:
    """The items by falling count. Ties stand as they do in `paths`, or else as in `counts`.

    Reading the order off a learner's work spares trying every order, of which there can be many.
    """
    before = Counter(pair for path in paths for pair in combinations(dict.fromkeys(path), 2))
    order, left = [], list(counts)
    while left:
        highest = max(counts[item] for item in left)
        tied = [item for item in left if counts[item] == highest]
        against = {a: sum(max(before[b, a] - before[a, b], 0) for b in tied) for a in tied}
        first = min(tied, key=against.__getitem__)
        order.append(first)
        left.remove(first)
    return order
