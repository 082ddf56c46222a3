"""Hand work before the one judge. The answer is text, and no expected result is ever looked at."""

from functools import lru_cache
from textwrap import wrap
from typing import Any, ClassVar

from basketlab.byhand import views
from basketlab.byhand.identity import ID_VARIABLE, normal_id
from basketlab.byhand.lottery import personal_problem
from basketlab.byhand.marking.marks import Marks
from basketlab.byhand.marking.work import PARTS, Part, Work
from basketlab.byhand.problem import Problem
from basketlab.byhand.typed.lines import text_of
from basketlab.byhand.views import MOST_NOTES
from basketlab.judging.comparison import Arguments, Comparison, Verdict

NOTE_WIDTH = 92
UNITS = {"header": "entries and their order", "tree": "nodes", "table": "cells"}

NO_ID = Verdict(0, headline=f"{ID_VARIABLE} is blank, so there is no table of yours.", blank=True)


def verdict_on(work: Work, part: Part) -> Verdict:
    if work.is_blank(part):
        return Verdict(0, headline=f"The {part} is still empty.", blank=True)
    marks = work.marks(part)
    if marks.share == 1:
        given = "Right, given your own earlier work: the slip there costs you only once."
        return Verdict(1, headline=given if marks.followed else "")
    headline = f"the {part} earns {marks.earned:.3g} of {marks.out_of} for its {UNITS[part]}."
    return Verdict(marks.share, _notes(marks, part), headline)


def _notes(marks: Marks, part: Part) -> list[str]:
    lines = []
    for number, fault in enumerate(marks.faults[:MOST_NOTES], 1):
        cell = "Row {}, {}. ".format(*fault.place) if part == "table" and fault.place[1:] else ""
        lines += wrap(f"{number}. {cell}{fault.reason}", NOTE_WIDTH, subsequent_indent="   ")
        lines += [f"   {line}" for line in (fault.problem.pointer if fault.problem else ())]
    if len(marks.faults) > MOST_NOTES:
        lines.append(f"There are {len(marks.faults) - MOST_NOTES} more. Mend these first.")
    return lines


def marked_view(work: Work, part: Part) -> str:
    if part == "header":
        return views.header_view(work.header, work.header_marks)
    if part == "tree":
        return views.tree_view(work.tree, work.tree_marks)
    return views.table_view(work.table, work.table_marks)


class ByHand(Comparison):
    """One part of the sheet on the common table. A case is the table and its minimum count."""

    shows_results = False
    prefix: ClassVar[str] = "activity"
    part: ClassVar[Part]

    @classmethod
    def variables(cls) -> list[str]:
        """The part itself, and the earlier parts that it may follow from."""
        return [f"{cls.prefix}_{part}" for part in PARTS[: PARTS.index(cls.part) + 1]]

    def read(self, result: Any) -> dict[str, str]:
        values = result if isinstance(result, dict) else {}
        return {name: text_of(values.get(name)) for name in self.variables()}

    def problem(self, arguments: Arguments, got: dict[str, str]) -> Problem | None:
        table, min_count = arguments
        return _common(tuple((label, tuple(row)) for label, row in table.items()), min_count)

    def work(self, arguments: Arguments, got: dict[str, str]) -> Work | None:
        problem = self.problem(arguments, got)
        texts = (got.get(f"{self.prefix}_{part}", "") for part in PARTS)
        return _work(problem, *texts) if problem else None

    def compare(self, arguments: Arguments, expected: Any, got: dict[str, str]) -> Verdict:
        work = self.work(arguments, got)
        return verdict_on(work, self.part) if work else NO_ID

    def essence(self, arguments: Arguments, got: dict[str, str]) -> str:
        """The mistake's name, which is the same whatever the table, order and notation."""
        work = self.work(arguments, got)
        slip = work.mistake(self.part) if work else None
        return slip.name if slip else ""

    def picture(self, arguments: Arguments, expected: Any, got: dict[str, str]) -> str:
        work = self.work(arguments, got)
        return marked_view(work, self.part) if work else ""


class Personal(ByHand):
    """One part of the sheet on the table that the learner's id gives. A case has no arguments."""

    prefix = "personal"

    @classmethod
    def variables(cls) -> list[str]:
        return [ID_VARIABLE, *super().variables()]

    def problem(self, arguments: Arguments, got: dict[str, str]) -> Problem | None:
        return personal_problem(got[ID_VARIABLE]) if normal_id(got[ID_VARIABLE]) else None

    def picture(self, arguments: Arguments, expected: Any, got: dict[str, str]) -> str:
        """The baskets come too, as the feedback page is read away from the notebook."""
        problem = self.problem(arguments, got)
        baskets = views.baskets_table(problem) if problem else ""
        return super().picture(arguments, expected, got) + baskets


# The judge asks about one sheet several times, and a class shares the common table.
_work = lru_cache(maxsize=8)(Work)


@lru_cache(maxsize=8)
def _common(table: tuple[tuple[str, tuple[object, ...]], ...], min_count: int) -> Problem:
    return Problem(dict(table), min_count)


class CommonHeader(ByHand):
    part = "header"


class CommonTree(ByHand):
    part = "tree"


class CommonTable(ByHand):
    part = "table"


class PersonalHeader(Personal):
    part = "header"


class PersonalTree(Personal):
    part = "tree"


class PersonalTable(Personal):
    part = "table"
