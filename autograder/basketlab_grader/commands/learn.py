"""`basketlab learn`"""

from pathlib import Path

import click

DEFAULT_FOLDER = Path("my_lessons")


@click.command()
@click.argument(
    "folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path)
)
@click.option("--no-open", is_flag=True, help="Write the lessons, but do not start JupyterLab.")
def command(folder: Path | None, no_open: bool) -> None:
    """Study by yourself: put the lessons in DIR and open JupyterLab.

    DIR is my_lessons unless you name another. Your work there is never overwritten.
    """
    from basketlab.checking.store import SOLUTIONS_FILE
    from basketlab_grader.publishing.jupyter import lesson_to_open, open_lab
    from basketlab_grader.publishing.self_study import write_lessons

    already_inside = any(Path().glob(f"0*/{SOLUTIONS_FILE}"))
    folder = folder or (Path() if already_inside else DEFAULT_FOLDER)
    written = write_lessons(folder)
    news = f"Wrote {', '.join(written)}" if written else "Your lessons are as you left them"
    click.echo(f"{news} in {folder.resolve()}.")
    click.echo("To see your marks and what to do next, run `basketlab progress` on that folder.")
    if not no_open:
        click.echo("Starting JupyterLab. Press Ctrl-C twice here to stop it.")
        open_lab(folder, lesson_to_open(folder))
