"""A student's marks for one assignment, as the feedback page and the exports see them."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from basketlab.judging.report import Report

if TYPE_CHECKING:
    from basketlab_grader.marking import Marked

ROUNDING = 1e-9  # sums of points that differ by less are the same


@dataclass(frozen=True)
class Mark:
    """One exercise, or one question that is marked by hand and so has no report."""

    name: str
    points: float  # with any extra credit
    max_points: float
    report: Report | None = None
    answer: str = ""
    comment: str = ""
    by_hand: bool = False
    waiting: bool = False  # for somebody to mark it
    extra_credit: float = 0
    prose: bool = False  # the answer is not code

    @property
    def outcome(self) -> str:
        """One of right, part, wrong, blank and waiting."""
        if self.waiting:
            return "waiting"
        if self.report and not self.by_hand:
            right = self.report.status == "right"
        else:
            right = self.points >= self.max_points - ROUNDING
        if right or self.points:
            return "right" if right else "part"
        attempted = self.report.status != "not attempted" if self.report else self.answer
        return "wrong" if attempted else "blank"


@dataclass(frozen=True)
class StudentResult:
    """With a `problem`, the notebook could not be read, and its 0 is no judgement of the work."""

    student: str
    assignment: str
    marks: list[Mark]
    name: str = ""
    penalty: float = 0
    seconds_late: float = 0
    timestamp: datetime | None = None
    repairs: list[str] = field(default_factory=list)
    problem: str = ""
    attention: list[str] = field(default_factory=list)  # for the instructor alone
    reweighed: list[str] = field(default_factory=list)  # marked by hand, before a change of points
    page: Path | None = None

    @property
    def raw_points(self) -> float:
        return round(sum(mark.points for mark in self.marks), 9)

    @property
    def points(self) -> float:
        return max(0.0, round(self.raw_points - self.penalty, 9))

    @property
    def max_points(self) -> float:
        return round(sum(mark.max_points for mark in self.marks), 9)

    @property
    def reports(self) -> dict[str, Report]:
        return {mark.name: mark.report for mark in self.marks if mark.report}

    @property
    def overmarked(self) -> list[str]:
        """Marks above their points, which are typing slips: a bonus has a field of its own."""
        return [
            mark.name
            for mark in self.marks
            if 0 < mark.max_points < mark.points - mark.extra_credit - ROUNDING
        ]

    @property
    def waiting(self) -> list[str]:
        return [mark.name for mark in self.marks if mark.waiting]


def result_from(marked: "Marked", student: str, assignment: str) -> StudentResult:
    """The result where there is no gradebook, and so nothing is late or marked by hand."""
    marks = [
        Mark(name, report.points, report.max_points, report, marked.code.get(name, ""))
        for name, report in marked.reports.items()
    ]
    return StudentResult(student, assignment, marks, repairs=marked.repairs, problem=marked.problem)


def shown(points: float) -> str:
    """Points as people write them: 3, 2.5 or 1.33."""
    return f"{round(points, 2):g}"
