"""Lesson 07's exercises on any common table."""

from collections.abc import Callable
from functools import cache
from typing import Any

from basketlab.byhand import comparisons
from basketlab.byhand.comparisons import ByHand, Personal
from basketlab.byhand.identity import ID_VARIABLE
from basketlab.byhand.lottery import personal_problem
from basketlab.byhand.problem import Problem
from basketlab.byhand.tie_example import TieThatMatters
from basketlab.byhand.working import right_sheet
from basketlab.datasets import nine
from basketlab.judging.comparison import Arguments
from basketlab_grader.activity.answers import Solver, mistaken, texts_of
from basketlab_grader.activity.ids import EXAMPLE_ID
from basketlab_grader.activity.table_file import Table
from basketlab_grader.exercises import Cases, Exercise, Mistake
from basketlab_reference.examples import tie_that_matters

NINE = Table(tuple(zip(nine.labels, map(tuple, nine.rows), strict=True)), nine.min_count)

# The personal table carries most of the marks, as the common one's answer may be in a textbook.
POINTS: dict[type[ByHand], float] = {
    comparisons.CommonHeader: 1,
    comparisons.CommonTree: 2,
    comparisons.CommonTable: 3,
    comparisons.PersonalHeader: 2,
    comparisons.PersonalTree: 4,
    comparisons.PersonalTable: 7,
}
HINTS = {
    "header": [
        "Go down the baskets once, and make a tally mark for each item that you meet.",
        "Keep the items whose tally reaches the minimum count, and put the highest first. Items "
        "with the same count may stand either way round.",
    ],
    "tree": [
        "First write each basket out again, with only its frequent items and in header order.",
        "Take the baskets one at a time, from the root. Where the next item is already a child, "
        "add 1 to it. Where it is not, make a new child with count 1.",
        "Two tests: an item's nodes add up to its count in the header, and no node counts less "
        "than its children together.",
    ],
    "table": [
        "Start with the last item of the header, and ring each of its nodes in your tree.",
        "For each ringed node, write the items above it with the ringed node's count. Add up each "
        "item over those paths, strike out the ones that fall short, and make a tree of the rest.",
        "The patterns are the frequent itemsets of that small tree, each with the row's item put "
        "in. If the tree branches, an item's count is the sum over its nodes.",
    ],
}
REASONING = {
    "header": "One scan gives the counts. Ties go by name here; any other way is as right.",
    "tree": "A node counts the baskets that, once sorted, start with the path down to it.",
    "table": "Each pattern is found once: in the row of whichever of its items is last in the "
    "header. That is why a base needs only what stands above the item.",
}
OTHER_ID = f' This works the table of the id "{EXAMPLE_ID}". Yours is another, done the same way.'

TIE_EXAMPLE = Exercise(
    tie_that_matters,
    points=1,
    cases=[Cases("the example", fixed=[()])],
    comparison=TieThatMatters,
    hints=[
        "With only two items the two trees are mirror images. You need a third item.",
        "Let b and c tie, below a. Under a, let b appear without c, but never c without b. Make "
        "up c's count somewhere else.",
    ],
    reasoning="b and c both count 2. With b first, {a, b} is the start of {a, b, c} and needs no "
    "node of its own: 4 nodes. With c first it has to branch off: 5.",
)


@cache
def exercises_on(table: Table) -> tuple[Exercise, ...]:
    by_hand = [_exercise(kind, points, table) for kind, points in POINTS.items()]
    return (*by_hand, TIE_EXAMPLE)


def _exercise(kind: type[ByHand], points: float, table: Table) -> Exercise:
    personal = issubclass(kind, Personal)
    case: Arguments = () if personal else table.arguments
    known = [Mistake(s.name, s.message, _answer(kind, solver)) for s, solver in mistaken(kind.part)]
    return Exercise(
        _answer(kind, right_sheet),
        points,
        [Cases(f"the {kind.part}", fixed=[case])],
        kind,
        hints=HINTS[kind.part],
        reasoning=REASONING[kind.part] + (OTHER_ID if personal else ""),
        # On some tables a mistake gives the right sheet, or the same one as another mistake.
        mistakes=[m for m in known if kind().essence(case, m.variant(*case)) == m.name],
        variables=kind.variables(),
    )


def _answer(kind: type[ByHand], solver: Solver) -> Callable[..., dict[str, str]]:
    """A function from a case to the variables as `solver` fills them in."""

    def answer(*case: Any) -> dict[str, str]:
        problem = Problem(*case) if case else personal_problem(EXAMPLE_ID)
        texts = texts_of(solver(problem), kind.prefix) | {ID_VARIABLE: EXAMPLE_ID}
        return {name: texts[name] for name in kind.variables()}

    answer.__name__ = kind.variables()[-1]
    return answer
