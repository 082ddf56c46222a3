"""One row of the table. Each cell may follow from the baskets, or from the cell before it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from basketlab.byhand.marking import cell_reasons
from basketlab.byhand.problem import Nodes, Problem
from basketlab.byhand.typed.table import Cell, TypedRow
from basketlab.byhand.working import NO_COUNT, Entries, added_up, as_set, patterns_in, trees_of
from basketlab.paths import base_in

Value = TypeVar("Value")

NEEDS_COUNTS = "These are the right itemsets, but each needs its count: a:2, b:2 or a, b, each 2."
NEEDS_ITS_REASON = "An empty cell earns its share only if the cell before it shows why it is empty."


class CellMark(NamedTuple):
    """`reason` is empty for a cell that cannot be read, which has its own message."""

    state: Literal["right", "follows", "half", "wrong"]
    reason: str = ""

    @property
    def credit(self) -> float:
        return {"right": 1, "follows": 1, "half": 0.5, "wrong": 0}[self.state]


@dataclass
class Grounds:
    """What a table may fairly be worked from: the tree of an order, or one of the `others`."""

    problem: Problem
    order: list[str]
    others: list[Nodes]
    header: dict[str, int]  # the learner's own counts

    def __post_init__(self) -> None:
        self.tree = self.problem.tree(self.order)


class RowMarker:
    """Marks the cells from left to right, and keeps what the later ones may build on."""

    def __init__(self, grounds: Grounds, item: str, row: TypedRow) -> None:
        self.grounds, self.item, self.row = grounds, item, row
        self.min_count = grounds.problem.min_count
        self.right_base = base_in(grounds.tree, item)
        # In these lists what is right comes first, and then what follows from earlier slips.
        self.bases = [self.right_base, *filter(None, (base_in(t, item) for t in grounds.others))]
        self.trees: list[list[Nodes]] = []
        self.base: Entries = []
        self.tree: Nodes = {}
        self.shown = True  # whether the cell before gives grounds for an empty one

    def marks(self) -> list[CellMark]:
        return [self._base(), self._tree(), self._patterns()]

    def _base(self) -> CellMark:
        cell = self.row.base
        self.base, fit = _best(
            cell, [], lambda base: _place(added_up(base), map(added_up, self.bases))
        )
        if fit is not None or cell.problem:
            return _mark(fit)
        reason = cell_reasons.base(self.grounds.problem, self.grounds.order, self.item, self.base)
        resembles = any(_resembles(self.base, base) for base in self.bases)
        self.shown = resembles or not self.right_base
        if resembles and (self._leaves_work(self.base) or self._is_one_slip(self.base)):
            self.bases.append(self.base)
        return CellMark("wrong", reason)

    def _leaves_work(self, base: Entries) -> bool:
        return any(self._trees_of(base, {}))

    def _is_one_slip(self, base: Entries) -> bool:
        own = added_up(base).items()
        dues = [added_up(other).items() for other in self.bases]
        return any(len(own - due) <= 1 and len(due - own) <= 1 for due in dues)

    def _trees_of(self, base: Entries, like: Nodes) -> list[Nodes]:
        return trees_of(base, self.grounds.order, self.min_count, like)

    def _tree(self) -> CellMark:
        cell = self.row.tree

        def fit_of(tree: Nodes) -> int | None:
            fits = (n for n, base in enumerate(self.bases) if tree in self._trees_of(base, tree))
            return next(fits, None)

        self.tree, fit = _best(cell, {}, fit_of)
        self.trees = [self._trees_of(base, self.tree) for base in self.bases]
        if cell.problem:
            self.shown = True
            return CellMark("wrong")
        if fit is not None:
            self.shown = self.shown or bool(self.tree)
            return _mark(fit) if self.shown else CellMark("wrong", NEEDS_ITS_REASON)
        reason = cell_reasons.conditional_tree(
            self.grounds.problem, self.item, self.tree, self.right_base, self.trees[0][:2]
        )
        known = {item for base in self.bases for path, _ in base for item in path}
        least = min(len(tree) for trees in self.trees for tree in trees)
        self.shown = any(path[-1] in known for path in self.tree) and len(self.tree) >= least // 2
        if self.shown:
            self.trees.append([self.tree])
        return CellMark("wrong", reason)

    def _patterns(self) -> CellMark:
        if self.row.patterns.problem:
            return CellMark("wrong")
        (written,) = self.row.patterns.readings
        alone = {count for items, count in written if items == (self.item,)}
        longer = [entry for entry in written if entry[0] != (self.item,)]
        due = [patterns_in(trees[0], self.item, self.min_count) for trees in self.trees]
        fit = _place(as_set(longer), map(as_set, due))
        if fit is not None and alone <= self._fair_counts():
            if not (longer or self.shown):
                return CellMark("wrong", NEEDS_ITS_REASON)
            is_true = fit == 0 and alone <= {NO_COUNT, self.grounds.problem.counts[self.item]}
            return CellMark("right" if is_true else "follows")
        if fit is None and any(_lacks_only_counts(longer, patterns) for patterns in due):
            return CellMark("half", NEEDS_COUNTS)
        reason = cell_reasons.patterns(
            self.grounds.problem, self.grounds.order, self.item, written, due[0]
        )
        return CellMark("wrong", reason)

    def _fair_counts(self) -> set[int]:
        """The counts that the item alone may have, given the learner's earlier work."""
        grounds, item = self.grounds, self.item
        counts = {NO_COUNT, grounds.problem.counts[item], grounds.header.get(item, NO_COUNT)}
        counts |= {sum(n for path, n in t.items() if path[-1] == item) for t in grounds.others}
        at_the_root = grounds.tree.get((item,), 0)
        return counts | {at_the_root + sum(n for _, n in base) for base in self.bases}


def _best(
    cell: Cell[Value], nothing: Value, fit_of: Callable[[Value], int | None]
) -> tuple[Value, int | None]:
    """The first reading of a cell that fits, with the number of what it fits."""
    for reading in cell.readings:
        if (fit := fit_of(reading)) is not None:
            return reading, fit
    return cell.likeliest or nothing, None


def _place(value: object, among: Iterable[object]) -> int | None:
    return next((number for number, other in enumerate(among) if other == value), None)


def _mark(fit: int | None) -> CellMark:
    """Fit 0 is with the right answer. Any later one is with what follows from a slip."""
    if fit is None:
        return CellMark("wrong")
    return CellMark("right" if fit == 0 else "follows")


def _resembles(base: Entries, due: Entries) -> bool:
    """Whether at least half of the paths that are due have something like them in the base."""
    alike = sum(any(set(path) & set(p) or count == n for p, n in due) for path, count in base)
    return alike > 0 and 2 * alike >= len(due)


def _lacks_only_counts(written: Entries, due: Entries) -> bool:
    counts = dict(as_set(due))
    if {frozenset(items) for items, _ in written} != counts.keys():
        return False
    return all(count in (NO_COUNT, counts[frozenset(items)]) for items, count in written)


def says_nothing(item: str, row: TypedRow) -> bool:
    """Whether a row is empty but for the item's own pattern, as the top item's row is."""
    if any(cell.problem for cell in row) or row.base.readings[0] or row.tree.readings[0]:
        return False
    return all(items == (item,) for items, _ in row.patterns.readings[0])
