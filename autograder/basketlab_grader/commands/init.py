"""`basketlab init`"""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Make a course folder, with the master notebooks and a secret seed.

    In an existing course it adds only what is missing, and never overwrites a file.
    """
    from basketlab_grader.course.creation import create_course, starting_files
    from basketlab_grader.course.folder import SEED, is_course

    if not is_course(folder):
        create_course(folder)
        click.echo(f"Made the course {folder}. Keep {SEED} and the masters from students.")
        click.echo("Next: go into it, look over course.toml, and run `basketlab release`.")
        return
    missing = [name for name in (*starting_files(), SEED) if not (folder / name).exists()]
    create_course(folder)
    click.echo(f"{folder} is a course already, and its files are as you left them.")
    for name in missing:
        click.echo(f"Added {name}")
