"""What lesson 07's cells use: a table of baskets that draws whatever is typed about it."""

from collections.abc import Iterable, Sequence
from html import escape

from basketlab.byhand import views
from basketlab.byhand.identity import normal_id
from basketlab.byhand.lottery import personal_problem
from basketlab.byhand.marking.work import Work
from basketlab.byhand.problem import Problem, Table, by_name
from basketlab.byhand.typed.lines import Unreadable
from basketlab.byhand.views import Shown
from basketlab.byhand.working import NO_COUNT
from basketlab.checking.store import CHECKS_FILE, suite_named
from basketlab.datasets import Dataset
from basketlab.errors import BasketlabError
from basketlab.explorers.screen import grading
from basketlab.explorers.yours import as_counts, yours
from basketlab.judging.plain import unpack
from basketlab.pictures.scene import Html, Scene, chips, table

MOST_DIFFERENCES = 12
NO_ID = "There is no table yet. Type your id into student_id, and run that cell."


def _said(text: str, html: str = "", more: Iterable[str] = ()) -> Shown:
    return Shown(f"<div>{escape(text)}</div>{html}", "\n".join([text, *more]))


class Paper:
    """Shows its baskets, and draws a header, tree or table as it was read. It marks nothing."""

    def __init__(self, baskets: Table | Dataset, min_count: int, title: str = "") -> None:
        if isinstance(baskets, Dataset):
            baskets = dict(zip(baskets.labels, baskets.rows, strict=True))
        self.problem, self.title = Problem(baskets, min_count), title
        self.baskets, self.min_count = self.problem.baskets, min_count

    def header(self, text: object) -> Shown:
        """Draw a header as it was read."""
        header = Work(self.problem, header=text).header
        return self._as_read("header", header.problems, views.header_view(header))

    def tree(self, text: object) -> Shown:
        """Draw a tree as it was read."""
        tree = Work(self.problem, tree=text).tree
        return self._as_read("tree", tree.problems, views.tree_view(tree))

    def table(self, text: object) -> Shown:
        """Draw a table as it was read."""
        typed = Work(self.problem, table=text).table
        return self._as_read("table", typed.problems, views.table_view(typed))

    def _as_read(self, part: str, problems: Sequence[Unreadable], view: Html) -> Shown:
        if not self.baskets:
            return _said(NO_ID)
        if not problems and not view:
            return _said(f"Type your {part} between the quotes, and run this cell to see it.")
        text = f"Part of the {part} could not be read." if problems else f"The {part}, as read:"
        return _said(text, views.problems_view(problems) + view, map(str, problems))

    def confirm(self, text: object) -> Scene | None:
        """Set the patterns of a table beside those that the notebook's own `fp_growth` finds."""
        if grading():
            return None
        rows = Work(self.problem, table=text).table.rows.values()
        by_hand = {
            frozenset(s): n for row in rows for found in row.patterns.readings for s, n in found
        }
        if not self.baskets or not by_hand:
            return Scene("", "Fill in the table first. Then your code can check your hand.")
        try:
            by_code = yours("fp_growth", as_counts, list(self.baskets), self.min_count)
        except BasketlabError as error:
            return Scene("", str(error))
        return _side_by_side(by_hand, {frozenset(map(str, s)): n for s, n in by_code.items()})

    def _shown(self) -> Shown:
        if not self.baskets:
            return _said(NO_ID)
        rows = (f"{label}: {' '.join(row)}" for label, row in self.problem.rows.items())
        text = f"{self.title} The minimum count is {self.min_count}.".strip()
        return _said(text, views.baskets_table(self.problem), rows)

    def _repr_html_(self) -> str:
        return self._shown()._repr_html_()

    def __repr__(self) -> str:
        return repr(self._shown())


def common_paper(baskets: Table, min_count: int) -> Paper:
    """The class's table. It says so if `check` is about to mark by another one."""
    paper = Paper(baskets, min_count)
    checked = Problem(*unpack(suite_named("activity_table").cases[0].arguments))
    if (checked.rows, checked.min_count) != (paper.problem.rows, min_count):
        paper.title = (
            f"Careful: check has another table than this one. Put the {CHECKS_FILE} that came "
            "with this notebook beside it, and do not change this cell."
        )
    return paper


def personal_paper(student_id: object) -> Paper:
    """The table that belongs to an id, or an empty paper that asks for one."""
    if not normal_id(student_id):
        return Paper({}, 1)
    problem = personal_problem(student_id)
    return Paper(
        problem.rows, problem.min_count, f"These are the baskets of {normal_id(student_id)}."
    )


def _side_by_side(by_hand: dict[frozenset[str], int], by_code: dict[frozenset[str], int]) -> Scene:
    # A table may leave out the patterns of one item, or just their counts.
    compared = [s for s in by_code | by_hand if len(s) > 1 or by_hand.get(s, NO_COUNT) != NO_COUNT]
    differing = [s for s in compared if by_hand.get(s) != by_code.get(s)]
    if not differing:
        agreed = f"They have the same counts for all {len(compared)} patterns of your table."
        return Scene("✓ Hand and code agree.", agreed)
    rows = [
        [chips(sorted(s, key=by_name)), *(_entry(side.get(s)) for side in (by_hand, by_code))]
        for s in differing[:MOST_DIFFERENCES]
    ]
    caption = "Count one of these in the baskets, to see which of the two to mend."
    heading = f"Hand and code differ on {len(differing)} of {len(compared)} patterns."
    return Scene(heading, caption, [table(["Pattern", "By hand", "By your code"], rows)])


def _entry(count: int | None) -> str:
    return "–" if count is None else "no count" if count == NO_COUNT else str(count)
