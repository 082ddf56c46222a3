"""Which known mistake, if any, accounts for a part of the sheet."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any

from basketlab.byhand.marking import mistakes
from basketlab.byhand.marking.marks import Marks
from basketlab.byhand.marking.mistakes import Slip
from basketlab.byhand.problem import Nodes, Problem, is_falling
from basketlab.byhand.typed.table import TypedRow, TypedTable
from basketlab.byhand.working import Entries, added_up, as_set
from basketlab.byhand.writing import COLUMNS

Named = Slip[Any] | None


def _the_one(slips: Iterable[Slip[Any]], fits: Callable[[Any], bool]) -> Named:
    fitting = [slip for slip in slips if fits(slip.make)]
    return fitting[0] if len(fitting) == 1 else None


def in_header(problem: Problem, header: dict[str, int]) -> Named:
    def fits(make: Callable[[Problem], dict[str, int]]) -> bool:
        made = make(problem)  # ties may stand either way
        return made == header and list(made.values()) == list(header.values())

    return _the_one(mistakes.HEADER, fits)


def in_tree(problem: Problem, tree: Nodes, marks: Marks) -> Named:
    if _breaks_ties_both_ways(problem, tree):
        return mistakes.TIES_BOTH_WAYS
    order = [item for item in marks.order if item in problem.frequent]
    if tree == problem.tree(marks.order) or marks.followed:
        return None
    return _the_one(mistakes.TREE, lambda make: make(problem, order) == tree)


def _breaks_ties_both_ways(problem: Problem, tree: Nodes) -> bool:
    """Whether the tree holds just the right baskets, each by falling count, in no one order."""
    if not all(path[-1] in problem.frequent and is_falling(path, problem.counts) for path in tree):
        return False
    ends: Counter[frozenset[str]] = Counter()
    for path, count in tree.items():
        ends.update({frozenset(path): count, frozenset(path[:-1]): -count})
    del ends[frozenset()]
    held = (frozenset(problem.frequent.keys() & row) for row in problem.rows.values())
    pairs = {pair for path in tree for pair in combinations(path, 2)}
    return ends == Counter(filter(None, held)) and any(pair[::-1] in pairs for pair in pairs)


def in_table(problem: Problem, table: TypedTable, marks: Marks) -> Named:
    """The mistake behind the column that holds the first fault."""
    place = marks.faults[0].place if marks.faults else ()
    rows = {
        item: row
        for item, row in table.rows.items()
        if item in marks.order[1:] and not any(cell.problem for cell in row)
    }
    if len(place) < 2 or place[0] not in rows:
        return None
    column = COLUMNS.index(place[1])
    if not rows[place[0]][column].text or not all(row.base.text for row in rows.values()):
        return None  # what is not yet filled in is no evidence
    tree, least = problem.tree(marks.order), problem.min_count

    def base(make: Callable[..., Entries], item: str, row: TypedRow) -> bool:
        return added_up(make(problem, tree, item)) in map(added_up, row.base.readings)

    def conditional(make: Callable[..., list[Nodes]], item: str, row: TypedRow) -> bool:
        own = row.base.readings[0]
        return any(t in make(own, marks.order, least, t) for t in row.tree.readings)

    def patterns(make: Callable[..., Entries], item: str, row: TypedRow) -> bool:
        longer = as_set([entry for entry in row.patterns.readings[0] if entry[0] != (item,)])
        return any(as_set(make(t, item, least)) == longer for t in row.tree.readings)

    slips: list[Iterable[Slip[Any]]] = [mistakes.BASE, mistakes.CONDITIONAL, mistakes.PATTERNS]
    fits = (base, conditional, patterns)[column]
    return _the_one(slips[column], lambda make: all(fits(make, *row) for row in rows.items()))
