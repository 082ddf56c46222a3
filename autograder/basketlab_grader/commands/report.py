"""`basketlab report`"""

from pathlib import Path

import click


@click.command()
@click.argument("assignments", metavar="[ASSIGNMENT]...", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="[default: report.html in the course folder]",
)
@click.option("--open", "show", is_flag=True, help="Open it in a browser.")
def command(assignments: tuple[str, ...], output: Path | None, show: bool) -> None:
    """Write one page on how the class did, and what to reteach."""
    import webbrowser

    from basketlab_grader.course import here
    from basketlab_grader.lms.exporting import classes_of
    from basketlab_grader.reporting.page import REPORT, write_report

    course = here()
    output = output or course.root / REPORT
    write_report(course, classes_of(course, assignments), output)
    click.echo(f"Wrote {output}")
    if show:
        webbrowser.open(output.resolve().as_uri())
