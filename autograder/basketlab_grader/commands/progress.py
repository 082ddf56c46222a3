"""`basketlab progress`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from basketlab_grader.commands.learn import DEFAULT_FOLDER

if TYPE_CHECKING:
    from basketlab_grader.grading.outcome import StudentResult


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
def command(folder: Path | None) -> None:
    """Mark your own lessons, and see what to do next.

    DIR is the folder that `basketlab learn` made. Save your notebooks first.
    """
    from basketlab_grader.exercises import assignments
    from basketlab_grader.grading.outcome import shown
    from basketlab_grader.grading.progress import progress_in

    folder = folder or _nearby()
    results = progress_in(folder)
    for result in results:
        mark = "" if result.problem else f"{shown(result.points)} / {shown(result.max_points)}"
        click.echo(f"{result.assignment:<20}{mark:>12}   {_state(result)}")
        for about_its_file in (note for note in result.repairs if ".ipynb" in note):
            click.echo(f"    {about_its_file}")
    if absent := [name for name in assignments() if not (folder / name).is_dir()]:
        click.echo(f"Not here: {', '.join(absent)}. Give a renamed folder its name back.")
    click.echo("\n" + "\n\n".join(_what_next(results, folder)))


def _nearby() -> Path:
    """The lessons that the working directory is in, or else where `learn` puts them."""
    around = (Path(), Path("..")) if not DEFAULT_FOLDER.is_dir() else ()
    return next((folder for folder in around if (folder / "01_measures").is_dir()), DEFAULT_FOLDER)


def _state(result: "StudentResult") -> str:
    from basketlab_grader.grading.progress import is_begun

    if result.problem:
        return result.problem
    right = sum(report.status == "right" for report in result.reports.values())
    if right == len(result.marks):
        return "done"
    return f"{right} of {len(result.marks)} exercises right" if is_begun(result) else "not started"


def _what_next(results: "list[StudentResult]", folder: Path) -> Iterator[str]:
    """The first exercise, in course order, that is not yet right."""
    for result in results:
        where = folder / result.assignment
        if result.problem:
            yield (
                f"Next: restore the notebook in {where}, or move it away and run "
                "`basketlab learn` for a fresh copy."
            )
            return
        for name, report in result.reports.items():
            if report.status == "right":
                continue
            verb = "mend" if report.status == "wrong" else "write"
            yield f"Next: {verb} {name} in {where / result.assignment}.ipynb"
            if report.status == "wrong":
                yield report.text
            yield f'If you are stuck, run hint("{name}") in the notebook.'
            if result.page:
                yield f"Feedback on the whole lesson: {result.page}"
            return
    yield "Every exercise here is right. Next, try your own data: `basketlab mine --help`."
