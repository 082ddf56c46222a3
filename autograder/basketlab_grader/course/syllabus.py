"""The exercises of a course: basketlab's, as the instructor has changed them."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from basketlab.errors import BasketlabError
from basketlab_grader import exercises as standard
from basketlab_grader.course.masters import MASTERS, assignments_in, graded_cells, notebook_in
from basketlab_grader.course.own import own_exercises
from basketlab_grader.course.settings import Settings
from basketlab_grader.exercises import Exercise

ACTIVITY = "07_activity_11"


class Syllabus:
    """Each lesson is loaded on first use, so grading one does not wait for the others."""

    def __init__(self, root: Path, settings: Settings) -> None:
        self.root, self.settings = root, settings
        self.lessons = sorted({*assignments_in(root / MASTERS), *standard.assignments()})
        self._defined: dict[str, list[Exercise]] = {}

    @cached_property
    def own(self) -> dict[str, list[Exercise]]:
        """The instructor's own exercises, by assignment."""
        files = sorted((self.root / "exercises").glob("[!._]*.py"))
        require_known([file.stem for file in files], self.lessons, "The folder exercises", "lesson")
        return {file.stem: own_exercises(file) for file in files}

    @property
    def inputs(self) -> list[Path]:
        """The files of the course that its cases depend on."""
        files = [*self.root.glob("activity_11.txt"), *self.root.glob("exercises/*")]
        return [file for file in files if file.is_file()]

    def defined(self, assignment: str) -> list[Exercise]:
        """Every definition, dropped or not. An instructor's replaces ours of the same name."""
        if assignment not in self._defined:
            both = [*self._standard(assignment), *self.own.get(assignment, [])]
            self._defined[assignment] = list({e.name: e for e in both}.values())
        return self._defined[assignment]

    def offered(self, assignment: str) -> list[Exercise]:
        """Those in the student's notebook, with this course's points: 0 if dropped.

        One of ours whose cells the master lacks is left out, whether the instructor deleted them
        or a newer basketlab brought the exercise.
        """
        cells = graded_cells(notebook_in(self.root / MASTERS / assignment))
        own = {exercise.name for exercise in self.own.get(assignment, [])}
        offered = []
        for exercise in self.defined(assignment):
            name, check = exercise.name, cells.get(f"check_{exercise.name}", {})
            if name in own or name in cells or check:
                points = exercise.points if name in own else check.get("points", exercise.points)
                offered.append(replace(exercise, points=self.points(name, points)))
        return offered

    def points(self, name: str, otherwise: float) -> float:
        """What an exercise or a manually marked question is worth."""
        return 0 if name in self.settings.drop else self.settings.points.get(name, otherwise)

    def check_settings(self) -> None:
        """A misspelt name would silently leave marks as they were, so it is an error."""
        settings = self.settings
        dated = [name for table in (settings.due, *settings.extensions.values()) for name in table]
        require_known([*dated, *settings.solutions], self.lessons, "course.toml", "lesson")
        named = [name for name in settings.drop if name not in self.lessons]
        if named or settings.points:
            known = self._markable()
            require_known(settings.points, known, "course.toml", "exercise")
            require_known(named, [*known, *self.lessons], "course.toml", "exercise or lesson")

    def check_definitions(self) -> None:
        """Exercises are found by name alone, so each name must stand for one."""
        names = [exercise.name for lesson in self.lessons for exercise in self.defined(lesson)]
        for exercise in (exercise for own in self.own.values() for exercise in own):
            if names.count(exercise.name) > 1:
                raise BasketlabError(f"Two lessons have an exercise called {exercise.name}.")
            require_known(exercise.builds_on, names, f"builds_on of {exercise.name}", "exercise")

    def _markable(self) -> list[str]:
        names = [exercise.name for lesson in self.lessons for exercise in self.defined(lesson)]
        for lesson in assignments_in(self.root / MASTERS):
            cells = graded_cells(notebook_in(self.root / MASTERS / lesson))
            by_hand = (n for n, meta in cells.items() if meta.get("grade") or meta.get("task"))
            names += [name for name in by_hand if name.removeprefix("check_") not in names]
        return names

    def _standard(self, assignment: str) -> list[Exercise]:
        if assignment not in standard.assignments():
            return []
        if assignment == ACTIVITY:
            from basketlab_grader.activity import exercises_for

            return exercises_for(self.root)
        return standard.exercises_of(assignment)


def require_known(names: Iterable[str], known: list[str], where: str, kind: str) -> None:
    for name in names:
        if name not in known:
            guess = "".join(f" Did you mean {g}?" for g in get_close_matches(name, known, n=1))
            raise BasketlabError(f"{where} names {name!r}, but there is no such {kind}.{guess}")
