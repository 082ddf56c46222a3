"""The marks as they stand. Nothing here runs a student's code."""

from dataclasses import replace

from basketlab.byhand.identity import ID_VARIABLE
from basketlab.judging.plain import unpack
from basketlab_grader.activity.ids import id_problems
from basketlab_grader.course import Course
from basketlab_grader.grading.filing import Filer
from basketlab_grader.grading.ledger import ledger_of
from basketlab_grader.grading.outcome import StudentResult
from basketlab_grader.grading.record import Record, digest_of_work
from basketlab_grader.grading.run import turn_at


def results_of(course: Course, assignment: str, only: str | None = None) -> list[StudentResult]:
    """A result for each graded submission, or for that of the student `only`.

    Late penalties and feedback pages are first brought up to date with any manual marks.
    """
    results, typed_ids = [], {}
    with turn_at(course), ledger_of(course, assignment) as ledger:
        filer = Filer(ledger.scheme)
        for student in [only] if only else ledger.book.students():
            if record := ledger.record(student):
                results.append(filer.file(ledger.settle(student, record), record))
                if ID_VARIABLE in record.values:
                    typed_ids[student] = unpack(record.values[ID_VARIABLE])
        problems = id_problems(typed_ids, ledger.book.roster()) if typed_ids else {}
    return [
        replace(result, attention=[*result.attention, problems[result.student]])
        if result.student in problems
        else result
        for result in results
    ]


def ungraded(course: Course, assignment: str) -> list[str]:
    """Those whose work has not been graded, or has changed since, or whose exercises have."""
    with ledger_of(course, assignment) as ledger:
        return [
            student
            for student in course.students(assignment)
            if not (ledger.record(student) or Record()).covers(
                digest_of_work(course.submitted(student, assignment)), ledger.scheme.stamps
            )
        ]
