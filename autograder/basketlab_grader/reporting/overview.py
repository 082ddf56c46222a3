"""What a class's results add up to, for one assignment."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import median

from basketlab.judging.report import Report
from basketlab_grader.grading.outcome import ROUNDING, Mark, StudentResult, shown
from basketlab_grader.lms.register import Unplaced
from basketlab_grader.lms.standing import Standing

BANDS = 10
Attempt = tuple[Standing, Mark]


@dataclass(frozen=True)
class Misconception:
    """One named mistake in one exercise, with the shortest counterexample that anybody got."""

    example: Report
    who: list[Standing]
    points_lost: float


@dataclass(frozen=True)
class ExerciseSummary:
    name: str
    max_points: float
    mean: float | None
    outcomes: Counter[str]
    weakest: tuple[str, int] | None  # the group of cases that most attempts failed

    @property
    def pass_rate(self) -> float:
        return self.outcomes["right"] / max(1, self.outcomes.total())


@dataclass(frozen=True)
class Overview:
    """The figures leave out work that is not graded or could not be read."""

    assignment: str
    standings: list[Standing]
    unplaced: list[Unplaced]

    @property
    def graded(self) -> list[tuple[Standing, StudentResult]]:
        pairs = ((each, each.result) for each in self.standings)
        return [(each, result) for each, result in pairs if result and not result.problem]

    @property
    def max_points(self) -> float:
        return max((result.max_points for _, result in self.graded), default=0)

    @property
    def median(self) -> float:
        return median([result.points for _, result in self.graded] or [0])

    @property
    def full_marks(self) -> int:
        return sum(result.points >= result.max_points - ROUNDING for _, result in self.graded)

    @property
    def distribution(self) -> list[int]:
        """How many have under 10%, from 10% to under 20%, and so on. The last band has 100% too."""
        shares = (result.points / (result.max_points or 1) for _, result in self.graded)
        counts = Counter(min(BANDS - 1, int(share * BANDS + ROUNDING)) for share in shares)
        return [counts[band] for band in range(BANDS)]

    @property
    def exercises(self) -> list[ExerciseSummary]:
        return [_summary(name, attempts) for name, attempts in self._attempts().items()]

    @property
    def misconceptions(self) -> list[Misconception]:
        """The commonest first."""
        made = defaultdict(list)
        for name, attempts in self._attempts().items():
            for who, mark in attempts:
                if mark.report and mark.report.mistake:
                    made[name, mark.report.mistake].append((who, mark.report))
        found = [
            Misconception(
                min((report for _, report in cases), key=lambda report: len(report.text)),
                [who for who, _ in cases],
                sum(report.max_points - report.points for _, report in cases),
            )
            for cases in made.values()
        ]
        return sorted(found, key=lambda each: (-len(each.who), -each.points_lost))

    @property
    def attention(self) -> list[tuple[Standing | None, list[str]]]:
        """Who needs a look, and why. Files that are nobody's come last."""
        strays = defaultdict(list)
        for file in self.unplaced:
            strays[file.student].append(f"{file.file} {file.why}")
        found: list[tuple[Standing | None, list[str]]] = [
            (each, list(dict.fromkeys(_reasons(each) + strays[each.student])))
            for each in self.standings
        ]
        return [(who, reasons) for who, reasons in [*found, (None, strays[""])] if reasons]

    def _attempts(self) -> dict[str, list[Attempt]]:
        attempts = defaultdict(list)
        for who, result in self.graded:
            for mark in result.marks:
                attempts[mark.name].append((who, mark))
        return attempts


def _summary(name: str, attempts: list[Attempt]) -> ExerciseSummary:
    marks = [mark for _, mark in attempts]
    points = [mark.points for mark in marks if not mark.waiting]
    # Whoever earned nothing failed every group, which says nothing about any one of them.
    failed = Counter(
        group.name
        for mark in marks
        if mark.report and mark.report.points
        for group in mark.report.groups
        if group.points < group.max_points - ROUNDING
    )
    return ExerciseSummary(
        name,
        marks[0].max_points,
        sum(points) / len(points) if points else None,
        Counter(mark.outcome for mark in marks),
        next(iter(failed.most_common(1)), None),
    )


def _reasons(standing: Standing) -> list[str]:
    reasons, result = [standing.held], standing.result
    if standing.late_without_a_time:
        reasons.append("Marked LATE in Canvas, which gives no time: nothing was taken off here")
    if result:
        reasons += result.attention
        if result.penalty:
            reasons.append(f"Late: {shown(result.penalty)} taken off")
        if not result.problem and not result.raw_points and not result.waiting:
            blank = all(mark.outcome == "blank" for mark in result.marks)
            reasons.append("Handed in a blank notebook" if blank else "Earned no points")
    return list(filter(None, reasons))
