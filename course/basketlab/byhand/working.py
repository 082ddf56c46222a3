"""What follows from a tree, a pattern base or a conditional tree, be it right or the learner's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from basketlab.byhand.problem import Nodes, Path, Problem, by_name, falling_order
from basketlab.paths import base_in, in_order
from basketlab.truth import item_totals, prefix_counts

Entries = list[tuple[Path, int]]  # a pattern base, or patterns

NO_COUNT = 0  # no node, path or pattern of a right sheet counts 0
LONGEST_PATH = 10  # the subsets of a longer one are too many to list


class Row(NamedTuple):
    """One item's row of the table."""

    base: Entries
    tree: Nodes
    patterns: Entries


class Sheet(NamedTuple):
    """The whole of FP-Growth by hand."""

    header: dict[str, int]
    tree: Nodes
    rows: dict[str, Row]


def right_sheet(problem: Problem) -> Sheet:
    """The model answer, in which ties go by name."""
    header = {item: problem.counts[item] for item in falling_order(problem.frequent)}
    tree = _by_order(problem.tree(list(header)), list(header))
    return sheet_from(header, tree, problem.min_count)


def sheet_from(header: dict[str, int], tree: Nodes, min_count: int) -> Sheet:
    """The header and the tree, with the table that follows from them."""
    rows = {}
    for item in reversed(header):
        base = base_in(tree, item)
        smaller = _by_order(tree_of(base, list(header), min_count), list(header))
        alone = ((item,), header[item])
        rows[item] = Row(base, smaller, [alone, *patterns_in(smaller, item, min_count)])
    return Sheet(header, tree, rows)


def _by_order(tree: Nodes, order: list[str]) -> Nodes:
    """The same tree from the top down, with siblings as their items stand in the order."""
    places = {item: number for number, item in enumerate(order)}
    return {p: tree[p] for p in sorted(tree, key=lambda p: [places.get(i, len(order)) for i in p])}


def kept_in(base: Entries, min_count: int) -> dict[str, int]:
    """The items that reach the minimum count within a base."""
    totals = item_totals(base)
    return {item: totals[item] for item in sorted(totals, key=by_name) if totals[item] >= min_count}


def tree_of(base: Entries, order: Sequence[str], min_count: int) -> Nodes:
    """A base's conditional tree in the main tree's order. Items outside that order come last."""
    kept = kept_in(base, min_count)
    return dict(prefix_counts(base, in_order(kept, dict.fromkeys([*order, *kept]))))


def trees_of(base: Entries, order: Sequence[str], min_count: int, like: Nodes) -> list[Nodes]:
    """Each fair conditional tree: in the main order, in its own, and as the paths stand.

    The last differs from the first only where the learner's paths keep to no one order.
    """
    kept = kept_in(base, min_count)
    as_they_stand: Counter[Path] = Counter()
    for path, count in base:
        steps = in_order(kept, dict.fromkeys(path))
        for end in range(1, len(steps) + 1):
            as_they_stand[steps[:end]] += count
    own_order = dict(prefix_counts(base, falling_order(kept, like)))
    return [tree_of(base, order, min_count), own_order, dict(+as_they_stand)]


def patterns_in(tree: Nodes, item: str, min_count: int) -> Entries:
    """The patterns of two items or more that the item's conditional tree holds."""
    totals: Counter[frozenset[str]] = Counter()
    spelling: dict[frozenset[str], Path] = {}
    for path, count in tree.items():
        if path[-1] == item:
            continue
        *above, last = [step for step in path if step != item][-LONGEST_PATH:]
        for size in range(len(above) + 1):
            for some in combinations(above, size):
                pattern = (*some, last, item)
                totals[frozenset(pattern)] += count
                spelling.setdefault(frozenset(pattern), pattern)
    found = [(spelling[items], count) for items, count in totals.items() if count >= min_count]
    return sorted(found, key=lambda entry: len(entry[0]))


def added_up(base: Iterable[tuple[Path, int]]) -> dict[frozenset[str], int]:
    """A base in the form in which two are compared: neither order nor repetition matters."""
    totals: Counter[frozenset[str]] = Counter()
    for path, count in base:
        totals[frozenset(path)] += count
    return dict(totals)


def as_set(patterns: Entries) -> set[tuple[frozenset[str], int]]:
    """Patterns in the form in which they are compared."""
    return {(frozenset(items), count) for items, count in patterns}
