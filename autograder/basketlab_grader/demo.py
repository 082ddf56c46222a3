"""An instructor's week with a simulated class, each step under the command that does it."""

from contextlib import chdir
from pathlib import Path

import click
from msgspec.structs import replace

from basketlab.errors import BasketlabError
from basketlab_grader.course import Course, create_course
from basketlab_grader.grading.run import grade
from basketlab_grader.grading.summary import show_results
from basketlab_grader.lms.collecting import collect
from basketlab_grader.lms.exporting import classes_of, export_feedback, export_into
from basketlab_grader.lms.filling import Wishes
from basketlab_grader.lms.telling import tell_collection
from basketlab_grader.marking import Unconfined
from basketlab_grader.publishing.release import release
from basketlab_grader.publishing.student_project import PACK
from basketlab_grader.reporting.page import REPORT, write_report
from basketlab_grader.simulation import simulated_class
from basketlab_grader.simulation.canvas import canvas_download, canvas_grades, user_ids

NOTE = "DEMO.txt"
DOWNLOAD, GRADES = "canvas/submissions.zip", "canvas/grades.csv"
FILLED, FEEDBACK = "canvas/grades-filled.csv", "canvas/feedback.zip"


def run_demo(folder: Path, size: int, lesson: str) -> Path:
    """Returns the class report."""
    _claim(folder)
    _step(f"basketlab init {folder}")
    course = create_course(folder)
    assignment = course.assignment(lesson)
    _step("basketlab release")
    release(course, course.assignments, prove=False)
    click.echo(f"Released {len(course.assignments)} lessons. Students would get release/{PACK}.")
    students = simulated_class(course, assignment, size)
    with chdir(course.root):
        Path(DOWNLOAD).parent.mkdir(exist_ok=True)
        Path(DOWNLOAD).write_bytes(canvas_download(students, assignment))
        Path(GRADES).write_bytes(canvas_grades(students, assignment))
        click.echo(f"{size} simulated students hand in {assignment}, and one more does not.")
        _week(course, assignment, user_ids(students))
    click.echo()
    show_results(course, assignment)
    click.echo(f"Gradebook for Canvas: {course.root / FILLED}")
    click.echo(f"Class report: {course.root / REPORT}")
    return course.root / REPORT


def _claim(folder: Path) -> None:
    """Simulated students must never get into a real course."""
    if not (folder / NOTE).exists() and any(folder.glob("*")):
        raise BasketlabError(f"{folder} holds other files; give the demo a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    note = "`basketlab demo` made this course. Its students are simulated; delete it at will.\n"
    (folder / NOTE).write_text(note, encoding="utf-8")


def _week(course: Course, assignment: str, simulated: set[str]) -> None:
    _step(f"basketlab collect {assignment} {DOWNLOAD}")
    tell_collection(collect(course, assignment, Path(DOWNLOAD)), assignment, has_due_date=False)
    _step(f"basketlab grade {assignment}")
    _grade(course, assignment, simulated)
    _step(f"basketlab export {assignment} --into {GRADES} --feedback {FEEDBACK}")
    classes = classes_of(course, [assignment])
    export_into(classes, Path(GRADES), Path(FILLED), Wishes())
    export_feedback(classes, Path(FEEDBACK))
    _step(f"basketlab report {assignment}")
    write_report(course, classes, course.root / REPORT)


def _grade(course: Course, assignment: str, simulated: set[str]) -> None:
    try:
        grade(course, [assignment], students=simulated.__contains__)
    except Unconfined:
        # For this run alone: the folder's own setting still protects any real work put there.
        course.syllabus.settings = replace(course.settings, confined=False)
        grade(course, [assignment], students=simulated.__contains__)
        click.echo("This computer cannot confine code, so the demo's own answers ran unconfined.")
        click.echo("To try the commands there yourself, put `confined = false` in its course.toml.")


def _step(line: str) -> None:
    click.secho(f"\n$ {line}", bold=True)
