"""Whole sheets as a student would type them: right, or with one known mistake carried through."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from basketlab.byhand.identity import ID_VARIABLE
from basketlab.byhand.lottery import personal_problem
from basketlab.byhand.marking import mistakes
from basketlab.byhand.marking.mistakes import Slip
from basketlab.byhand.marking.work import PARTS, Part
from basketlab.byhand.problem import Problem
from basketlab.byhand.working import Row, Sheet, patterns_in, right_sheet, sheet_from, tree_of
from basketlab.byhand.writing import header_text, table_text, tree_text
from basketlab_grader.exercises import Exercise

Solver = Callable[[Problem], Sheet]


def texts_of(sheet: Sheet, prefix: str) -> dict[str, str]:
    texts = header_text(sheet.header), tree_text(sheet.tree), table_text(sheet.rows)
    return {f"{prefix}_{part}": text for part, text in zip(PARTS, texts, strict=True)}


def answers_for(exercises: Sequence[Exercise], student_id: str) -> dict[str, str]:
    """A right value for each variable of the exercises, for the student with this id."""
    answers: dict[str, str] = {}
    for exercise in exercises:
        if exercise.variables:
            answers |= exercise.reference(*exercise.cases[0].fixed[0])
    own = texts_of(right_sheet(personal_problem(student_id)), "personal")
    own[ID_VARIABLE] = student_id
    return {name: own.get(name, text) for name, text in answers.items()}


def mistaken(part: Part) -> Iterator[tuple[Slip[Any], Solver]]:
    """Each known mistake in a part, with the way to a sheet that makes it."""
    groups: dict[Part, list[tuple[Sequence[Slip[Any]], Callable[..., Sheet]]]] = {
        "header": [(mistakes.HEADER, _with_header)],
        "tree": [(mistakes.TREE, _with_tree)],
        "table": [
            (mistakes.BASE, partial(_with_rows, _with_base)),
            (mistakes.CONDITIONAL, partial(_with_rows, _with_conditional_tree)),
            (mistakes.PATTERNS, partial(_with_rows, _with_patterns)),
        ],
    }
    for slips, solver in groups[part]:
        yield from ((slip, partial(solver, slip.make)) for slip in slips)


def _with_header(make: Any, problem: Problem) -> Sheet:
    header = make(problem)
    return sheet_from(header, problem.tree(list(header)), problem.min_count)


def _with_tree(make: Any, problem: Problem) -> Sheet:
    header = right_sheet(problem).header
    return sheet_from(header, make(problem, list(header)), problem.min_count)


def _with_rows(change: Callable[..., Row], make: Any, problem: Problem) -> Sheet:
    sheet = right_sheet(problem)
    return sheet._replace(rows={item: change(make, problem, sheet, item) for item in sheet.rows})


def _with_base(make: Any, problem: Problem, sheet: Sheet, item: str) -> Row:
    base = make(problem, sheet.tree, item)
    tree = tree_of(base, list(sheet.header), problem.min_count)
    return Row(base, tree, patterns_in(tree, item, problem.min_count))


def _with_conditional_tree(make: Any, problem: Problem, sheet: Sheet, item: str) -> Row:
    base = sheet.rows[item].base
    tree = make(base, list(sheet.header), problem.min_count, {})[0]
    return Row(base, tree, patterns_in(tree, item, problem.min_count))


def _with_patterns(make: Any, problem: Problem, sheet: Sheet, item: str) -> Row:
    row = sheet.rows[item]
    return row._replace(patterns=make(row.tree, item, problem.min_count))
