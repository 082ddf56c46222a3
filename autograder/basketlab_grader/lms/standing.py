"""Each student's mark for an assignment, or the reason why they have none to hand out yet."""

from dataclasses import dataclass

from basketlab_grader.course import Course
from basketlab_grader.grading.outcome import StudentResult
from basketlab_grader.grading.results import results_of, ungraded
from basketlab_grader.lms.recognising import PLAIN
from basketlab_grader.lms.register import Origin, Register

OUT_OF_DATE = "the work or an exercise has changed since grading"


@dataclass(frozen=True)
class Standing:
    """A student who sent something. `result` is None unless that work has been graded."""

    student: str
    name: str
    origin: Origin
    result: StudentResult | None
    held: str = ""  # why their mark is not final

    @property
    def marked(self) -> StudentResult | None:
        """The result, unless its points are only those of a notebook that could not be read."""
        return None if self.result and self.result.problem and self.held else self.result

    @property
    def is_sound(self) -> bool:
        """Whether the marks that it has so far can be trusted."""
        result = self.result
        return result is not None and not (result.overmarked or result.reweighed)

    @property
    def late_without_a_time(self) -> bool:
        """Canvas says that work was late but not when, so no penalty is taken unless told."""
        return self.origin.late and not (self.result and self.result.timestamp)

    def __str__(self) -> str:
        return f"{self.name} ({self.student})" if self.name else self.student


Classes = dict[str, list[Standing]]  # by assignment


def standings(course: Course, assignment: str) -> list[Standing]:
    """Everyone who has sent something, in order of id."""
    register = Register.of(course.root, assignment)
    results = {result.student: result for result in results_of(course, assignment)}
    waiting = set(ungraded(course, assignment))
    strays = {each.student: each for each in register.unplaced if each.student}
    found = []
    for student in sorted({*results, *waiting, *strays}):
        result = results.get(student)
        name = register.name_of(student) or (result.name if result else "")
        origin = register.origins.get(student, Origin(PLAIN.name, student))
        if student in waiting:
            why = OUT_OF_DATE if result else "not graded yet"
            result, held = None, f"{why}: run `basketlab grade {assignment}`"
        elif result is None:
            held = f"{strays[student].file} {strays[student].why}"
        elif result.problem and not any(mark.by_hand for mark in result.marks):
            held = result.problem
        elif result.overmarked:
            held = f"the manual mark of {', '.join(result.overmarked)} is above its points"
        elif result.reweighed:
            held = f"the manual mark of {', '.join(result.reweighed)} needs a look in formgrader"
        else:
            held = f"{', '.join(result.waiting)} not marked by hand yet" if result.waiting else ""
        found.append(Standing(student, name, origin, result, held))
    return found
