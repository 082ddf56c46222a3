"""The end of a run: the marks, who needs attention, and where the feedback is."""

from collections import Counter
from statistics import mean, median

from rich.console import Console
from rich.table import Table

from basketlab.notation import counted
from basketlab_grader.course import Course
from basketlab_grader.grading.outcome import StudentResult, shown
from basketlab_grader.grading.results import results_of
from basketlab_grader.grading.terminal import plain_console, printable

MOST_ROWS = 40


def show_results(course: Course, assignment: str, ran: int | None = None) -> None:
    """`ran` is how many submissions were run just now."""
    console, results = plain_console(), results_of(course, assignment)
    if not results:
        console.print(f"{assignment}: nothing has been handed in.")
        return
    work = "" if ran is None else f" ({ran} run, {len(results) - ran} unchanged)"
    console.print(f"{assignment}: {counted(len(results), 'submission')}{work}", style="bold")
    if len(results) <= MOST_ROWS:
        console.print(_table(results))
    if points := [result.points for result in results if not result.problem]:
        middle = f"Mean {shown(mean(points))}, median {shown(median(points))}"
        console.print(f"{middle}, out of {shown(results[0].max_points)}.")
    _show_list(console, "Needs attention", [(r, r.attention) for r in results], "yellow")
    if unused := _unused_extensions(course, assignment):
        console.print(printable(f"No work matches the extension for {unused}."), style="yellow")
    _show_list(console, "Repaired", [(r, r.repairs) for r in results], "bold", MOST_ROWS)
    waiting = Counter(name for result in results if not result.problem for name in result.waiting)
    for name, count in waiting.items():
        console.print(f"To mark by hand in formgrader: {counted(count, 'answer')} to {name}.")
    console.print(f"Feedback: {course.feedback('<student>', assignment) / assignment}.html\n")


def _unused_extensions(course: Course, assignment: str) -> str:
    """The work may be still to come, or the id in `course.toml` may be misspelt."""
    known = {student.casefold() for student in course.students(assignment)}
    granted = (typed for typed, dates in course.settings.extensions.items() if assignment in dates)
    return ", ".join(typed for typed in granted if typed.casefold() not in known)


def _table(results: list[StudentResult]) -> Table:
    table = Table(box=None, padding=(0, 2, 0, 0))
    table.add_column("Student", overflow="fold")
    table.add_column("Mark", justify="right", no_wrap=True)
    table.add_column("Lost points on")
    for result in results:
        mark = "-" if result.problem else f"{shown(result.points)} / {shown(result.max_points)}"
        who = f"{result.student} {result.name}".strip()
        table.add_row(printable(who), mark, _losses(result))
    return table


def _losses(result: StudentResult) -> str:
    if result.problem:
        return "(could not be read)"
    marked = [mark for mark in result.marks if not mark.waiting]
    lost = [mark.name for mark in marked if mark.points < mark.max_points]
    if len(lost) == len(marked) > 1:
        lost = ["every exercise"]
    return ", ".join(lost + ["lateness"] * bool(result.penalty))


def _show_list(
    console: Console,
    heading: str,
    notes: list[tuple[StudentResult, list[str]]],
    style: str,
    most: int | None = None,
) -> None:
    lines = [f"  {result.student}: {note}" for result, own in notes for note in own]
    if lines:
        console.print(f"{heading}:", style=style)
        console.print("\n".join(map(printable, lines[:most])))
    if most and len(lines) > most:
        console.print(f"  ... and {len(lines) - most} more, which `basketlab report` lists.")
