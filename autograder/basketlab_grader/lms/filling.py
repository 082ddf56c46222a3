"""Fills an assignment's column in the instructor's own grade file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from basketlab.errors import BasketlabError
from basketlab_grader.exercises import assignments
from basketlab_grader.lms import columns
from basketlab_grader.lms.matching import Matches, Roster
from basketlab_grader.lms.platform import Column, Person
from basketlab_grader.lms.recognising import GradeFile, grade_file
from basketlab_grader.lms.standing import Classes, Standing
from basketlab_grader.lms.table import number

EXCUSED = {"ex", "exempt", "exempted", "excused"}
BLANK = {"", "-"}
NO_MARK = {*BLANK, "needs grading", "needs marking", "in progress"}  # the last are Blackboard's


@dataclass(frozen=True)
class Wishes:
    """What the instructor has asked for."""

    column: str | None = None
    out_of: float | None = None
    zero_missing: bool = False
    unmarked_as_zero: bool = False
    matches: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Filling:
    """What became of each student and each row, for one assignment."""

    assignment: str
    heading: str
    out_of: float | None
    filled: int = 0
    changed: list[str] = field(default_factory=list)
    held: list[str] = field(default_factory=list)
    strangers: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    zeroed: list[str] = field(default_factory=list)
    late: list[str] = field(default_factory=list)


def fill(path: Path, classes: Classes, wishes: Wishes) -> tuple[bytes, list[Filling]]:
    """The file with the marks of each assignment in `classes` that it has a column for."""
    everyone = [each for standings in classes.values() for each in standings]
    if unknown := wishes.matches.keys() - {each.student for each in everyone}:
        raise BasketlabError(f"--match names {min(unknown)}, who has handed nothing in.")
    file = grade_file(path, {each.origin.platform for each in everyone})
    roster = Roster(file)
    matches = {name: roster.match(classes[name], wishes.matches) for name in classes}
    matches = {name: found for name, found in matches.items() if found.rows}
    if not matches:
        named = any(person.name for person in file.layout.people)
        check = "is the right file" if named else "lists the students with their names"
        raise BasketlabError(
            f"Nobody who handed in {' or '.join(classes)} has a row of their own in {path.name}: "
            f"check that it {check}, or say who is who with --match STUDENT=ID."
        )
    chosen = _choose(file, list(matches), wishes.column, alone=len(classes) == 1)
    fillings = [
        _Filler(file, name, column, wishes).fill(classes[name], matches[name])
        for name, column in chosen.items()
    ]
    return file.table.as_bytes(), fillings


def _choose(file: GradeFile, names: list[str], typed: str | None, alone: bool) -> dict[str, Column]:
    if typed or file.layout.one_assignment:
        if len(names) > 1:
            raise BasketlabError(f"Say whose marks go in that column: {' or '.join(names)}.")
        return {names[0]: columns.column_called(file, typed) if typed else file.layout.columns[0]}
    found = {name: fits for name in names if (fits := columns.columns_for(file, name))}
    if not found and alone and len(file.layout.columns) == 1:
        if others := [name for name in assignments() if columns.columns_for(file, name)]:
            raise BasketlabError(
                f"The only column of this file is named after {others[0]}, and not {names[0]}: "
                f"use another file, or {columns.choices(file)}."
            )
        return {names[0]: file.layout.columns[0]}
    if not found:
        first = "" if alone else "give the assignment, and "
        raise BasketlabError(
            f"No column is named after {' or '.join(names)}: {first}{columns.choices(file)}."
        )
    for name, fits in found.items():
        if len(fits) > 1 or list(found.values()).count(fits) > 1:
            raise BasketlabError(
                f"The column of {name} is in doubt: {columns.choices(file, fits)}."
            )
    return {name: fits[0] for name, fits in found.items()}


class _Filler:
    def __init__(self, file: GradeFile, assignment: str, column: Column, wishes: Wishes) -> None:
        self.file, self.column, self.wishes = file, column, wishes
        self.decimal_mark = columns.decimal_mark(file)
        heading = file.table.cell(file.header, column.index)
        self.done = Filling(assignment, heading, wishes.out_of or columns.out_of(column))

    def fill(self, standings: list[Standing], matches: Matches) -> Filling:
        for each in standings:
            if each.student in matches.rows:
                self._enter(each, matches.rows[each.student])
            elif each.student in matches.strangers:
                self.done.strangers.append(f"{each} {matches.strangers[each.student]}")
        self._check_overwriting()
        taken = set(matches.rows.values())
        absent = [p for p in self.file.layout.people if p not in taken and self._now(p) in BLANK]
        if self.wishes.zero_missing:
            self._zero(absent)
        else:
            self.done.missing = list(map(str, absent))
        return self.done

    def _enter(self, standing: Standing, person: Person) -> None:
        result, before = standing.result, self._now(person)
        sound = standing.is_sound and result and not result.problem
        may_go_unfinished = sound and self.wishes.unmarked_as_zero
        if before.casefold() in EXCUSED:
            self.done.held.append(f"{person}: excused in the LMS")
        elif result is None or (standing.held and not may_go_unfinished):
            self.done.held.append(f"{person}: {standing.held}")
        else:
            mark = self._scaled(result.points, result.max_points)
            self.done.filled += 1
            if standing.late_without_a_time:
                self.done.late.append(str(person))
            if number(before) != float(mark):
                self.file.table.set(person.row, self.column.index, self._spelled(mark))
                if before.casefold() not in NO_MARK:
                    self.done.changed.append(f"{person}: {before} is now {self._spelled(mark)}")

    def _check_overwriting(self) -> None:
        """A column that was only a likely one could hold the marks of a quiz."""
        sure = self.wishes.column or self.file.layout.one_assignment
        if self.done.changed and not (sure or columns.is_named(self.column, self.done.assignment)):
            raise BasketlabError(
                f"{self.done.heading!r} already holds other marks; to replace them with those of "
                f"{self.done.assignment}, add --column {self.column.title!r}."
            )

    def _zero(self, absent: list[Person]) -> None:
        if absent and self.done.strangers:
            raise BasketlabError(
                f"{self.done.strangers[0]}, so a 0 could go to somebody who did the work: say "
                "whose row it is with --match STUDENT=ID, or leave them out with --match STUDENT=."
            )
        for person in absent:
            self.file.table.set(person.row, self.column.index, "0")
        self.done.zeroed = list(map(str, absent))

    def _scaled(self, points: float, max_points: float) -> Decimal:
        if self.done.out_of and not max_points:
            raise BasketlabError(f"{self.done.assignment} is worth no points, so cannot be scaled.")
        scaled = points * self.done.out_of / max_points if self.done.out_of else points
        return Decimal(f"{scaled:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP)

    def _spelled(self, mark: Decimal) -> str:
        return f"{mark.normalize():f}".replace(".", self.decimal_mark)

    def _now(self, person: Person) -> str:
        return self.file.table.cell(person.row, self.column.index)
