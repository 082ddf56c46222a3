"""`basketlab export`"""

from pathlib import Path

import click

from basketlab.errors import BasketlabError

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("assignments", metavar="[ASSIGNMENT]...", nargs=-1)
@click.option("-o", "--output", type=FILE, help="[default: marks.csv, or LMS-filled.csv]")
@click.option("--per-exercise", is_flag=True, help="A row for each exercise of each student.")
@click.option("--into", metavar="LMS.csv", type=FILE, help="Fill in your LMS's own grade file.")
@click.option("--column", metavar="TITLE", help="Its column to fill.  [default: go by the titles]")
@click.option(
    "--out-of",
    metavar="POINTS",
    type=click.FloatRange(0, 1e6, min_open=True),
    help="What that column is worth.  [default: as the file says]",
)
@click.option(
    "--missing",
    type=click.Choice(["blank", "zero"]),
    help="For those who handed nothing in.  [default: blank]",
)
@click.option(
    "--unmarked",
    type=click.Choice(["wait", "zero"]),
    help="For an answer that has yet to be marked by hand.  [default: wait]",
)
@click.option(
    "--match",
    metavar="STUDENT=ID",
    multiple=True,
    help="The row of a student who matches nobody. With no ID, leave them out.",
)
@click.option("--feedback", metavar="ZIP", type=FILE, help="Also zip the feedback, for upload.")
def command(
    assignments: tuple[str, ...],
    output: Path | None,
    per_exercise: bool,
    into: Path | None,
    column: str | None,
    out_of: float | None,
    missing: str | None,
    unmarked: str | None,
    match: tuple[str, ...],
    feedback: Path | None,
) -> None:
    """Write the marks as CSV, or into a copy of your LMS's grade file."""
    from basketlab_grader.course import here
    from basketlab_grader.lms import exporting
    from basketlab_grader.lms.filling import Wishes

    if into and per_exercise:
        raise BasketlabError("An LMS takes one mark a student: give --into or --per-exercise.")
    if not into and (column or out_of or missing or unmarked or match):
        raise BasketlabError("--column, --out-of, --missing, --unmarked and --match need --into.")
    if odd := [pair for pair in match if "=" not in pair]:
        raise BasketlabError(f"--match {odd[0]} needs the form STUDENT=ID.")
    classes = exporting.classes_of(here(), assignments)
    if into:
        pairs = dict(pair.split("=", 1) for pair in match)
        wishes = Wishes(column, out_of, missing == "zero", unmarked == "zero", pairs)
        filled = exporting.export_into(classes, into, output, wishes)
        classes = {name: classes[name] for name in filled}
    elif output or per_exercise or not feedback:
        exporting.export_marks(classes, output or Path("marks.csv"), per_exercise)
    if feedback:
        exporting.export_feedback(classes, feedback)
