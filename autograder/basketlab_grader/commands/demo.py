"""`basketlab demo`"""

from pathlib import Path

import click


@click.command()
@click.argument(
    "folder",
    metavar="[DIR]",
    default="demo_course",
    type=click.Path(file_okay=False, path_type=Path),
)
@click.option("--students", default=24, show_default=True, type=click.IntRange(1, 5000))
@click.option("--lesson", default="02_apriori", show_default=True, help="The one they hand in.")
@click.option("--no-open", is_flag=True, help="Do not open the report in a browser.")
def command(folder: Path, students: int, lesson: str, no_open: bool) -> None:
    """See an instructor's week with a simulated class.

    It makes a course in DIR (demo_course), and goes from a Canvas download to the filled gradebook,
    the feedback and the class report.
    """
    import webbrowser

    from basketlab_grader.demo import run_demo

    report = run_demo(folder, students, lesson)
    if not no_open:
        webbrowser.open(report.as_uri())
