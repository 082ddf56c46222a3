"""`basketlab gradescope`"""

from pathlib import Path

import click

VISIBILITY = {"after-due": "after_due_date", "published": "after_published", "at-once": "visible"}


@click.command()
@click.argument("assignment")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="autograder.zip",
    show_default=True,
)
@click.option(
    "--show",
    type=click.Choice(list(VISIBILITY)),
    default="after-due",
    show_default=True,
    help="When students see their marks and feedback, which shows some of the secret cases.",
)
def command(assignment: str, output: Path, show: str) -> None:
    """Write an autograder.zip that gives the same marks on Gradescope."""
    from basketlab_grader.course import here
    from basketlab_grader.gradescope.packing import autograder_zip, paper_of
    from basketlab_grader.grading.outcome import shown
    from basketlab_grader.writing import write_whole

    course = here()
    paper = paper_of(course, course.assignment(assignment), VISIBILITY[show])
    write_whole(output, autograder_zip(course, paper))
    points = shown(sum(suite.points for suite in paper.suites))
    click.echo(f"Wrote {output}. It holds the solutions, so keep it from students.")
    click.echo(f"Upload it to a programming assignment with {points} autograder points.")
    if course.settings.late:
        click.echo("It takes nothing off for lateness, as extensions are then set in Gradescope.")
