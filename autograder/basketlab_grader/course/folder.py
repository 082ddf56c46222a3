"""A course folder, laid out as nbgrader expects."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from basketlab.errors import BasketlabError
from basketlab.judging.suite import Suite
from basketlab_grader.course.cache import cached_suites
from basketlab_grader.course.masters import MASTERS, assignments_in, notebook_in
from basketlab_grader.course.settings import Settings, read_settings
from basketlab_grader.course.syllabus import Syllabus
from basketlab_grader.exercises import Exercise

CONFIG = "nbgrader_config.py"
SEED = "secret_seed.txt"
SETTINGS = "course.toml"


class Course:
    """Settings and definitions are read once: make a new `Course` to see an edit."""

    def __init__(self, root: Path | str) -> None:
        self.root = Path(root).resolve()
        if not is_course(self.root):
            raise BasketlabError(
                f"{self.root} is not a course folder: go into one, or make one with "
                "`basketlab init DIR`."
            )
        self.gradebook = self.root / "gradebook.db"
        self.db_url = f"sqlite:///{self.gradebook}"
        self.cache = self.root / ".cases"

    @cached_property
    def syllabus(self) -> Syllabus:
        syllabus = Syllabus(self.root, read_settings(self.root / SETTINGS))
        syllabus.check_settings()
        return syllabus

    @property
    def settings(self) -> Settings:
        return self.syllabus.settings

    @cached_property
    def seed(self) -> str:
        path = self.root / SEED
        if not path.exists() or not (seed := path.read_text("utf-8-sig").strip()):
            raise BasketlabError(
                f"The course has no {SEED}: restore it, or run `basketlab init .` for a "
                "new one, which changes the grading cases."
            )
        return seed

    @property
    def assignments(self) -> list[str]:
        """The lessons that have a master and are not dropped, in course order."""
        return [a for a in assignments_in(self.root / MASTERS) if a not in self.settings.drop]

    @property
    def released(self) -> list[str]:
        return [a for a in self.assignments if notebook_in(self.release(a)).is_file()]

    def assignment(self, typed: str) -> str:
        """The assignment that a user means by `02_apriori`, `02`, `2`, `apriori` or its folder."""
        name = Path(typed).name.removesuffix(".ipynb")
        lessons = assignments_in(self.root / MASTERS)
        short = [a for a in lessons if name.lower().zfill(2) in a.lower().split("_", 1)]
        matches = [name] if name in lessons else short
        if len(matches) != 1:
            known = ", ".join(self.assignments) or "none"
            raise BasketlabError(f"There is no assignment {typed!r}; this course has {known}.")
        if matches[0] in self.settings.drop:
            raise BasketlabError(f"{matches[0]} is dropped in {SETTINGS}.")
        return matches[0]

    def chosen(self, typed: Iterable[str]) -> list[str]:
        """The assignments that a user names, or all if they name none."""
        return sorted({self.assignment(name) for name in typed}) or self.assignments

    def exercises(self, assignment: str) -> list[Exercise]:
        """The exercises that are marked, with this course's points."""
        return [e for e in self.syllabus.offered(assignment) if e.name not in self.settings.drop]

    def with_prerequisites(self, assignment: str) -> list[Exercise]:
        """An assignment's definitions and all that they build on, dropped or not."""
        found = {exercise.name: exercise for exercise in self.syllabus.defined(assignment)}
        while wanted := {name for e in found.values() for name in e.builds_on} - found.keys():
            self.syllabus.check_definitions()
            everything = (e for a in self.syllabus.lessons for e in self.syllabus.defined(a))
            found |= {exercise.name: exercise for exercise in everything if exercise.name in wanted}
        return list(found.values())

    def suites(self, assignment: str) -> list[Suite]:
        """The grading cases, drawn from the secret seed."""
        exercises = self.exercises(assignment)
        return cached_suites(exercises, assignment, self.seed, self.cache, self.syllabus.inputs)

    def master(self, assignment: str) -> Path:
        """The master notebook. The other paths are folders."""
        return notebook_in(self.root / MASTERS / assignment)

    def release(self, assignment: str) -> Path:
        return self.root / "release" / assignment

    def submitted(self, student: str, assignment: str) -> Path:
        return self.root / "submitted" / student / assignment

    def autograded(self, student: str, assignment: str) -> Path:
        return self.root / "autograded" / student / assignment

    def feedback(self, student: str, assignment: str) -> Path:
        return self.root / "feedback" / student / assignment

    def students(self, assignment: str) -> list[str]:
        """Who has handed this assignment in."""
        everyone = sorted(folder.name for folder in self.root.glob("submitted/[!.]*"))
        return [student for student in everyone if self.submitted(student, assignment).is_dir()]


def is_course(folder: Path) -> bool:
    return (folder / MASTERS).is_dir() and (folder / CONFIG).is_file()


def here() -> Course:
    """The course that the working directory is in."""
    folder = Path.cwd()
    return Course(next(filter(is_course, (folder, *folder.parents)), folder))
