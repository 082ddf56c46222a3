"""`basketlab worksheet`"""

from pathlib import Path

import click

KINDS = click.Choice(["fp_growth", "apriori", "closed", "measures"], case_sensitive=False)
SIZES = click.Choice(["small", "medium", "large"], case_sensitive=False)
FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("count", metavar="[N]", type=click.IntRange(1, 1000), default=1)
@click.option("--kind", type=KINDS, default="fp_growth", help="What the sheets ask for.")
@click.option("--size", type=SIZES, default="medium", help="6, 9 or 12 baskets.")
@click.option("--seed", help="Make the same sheets again. It is printed on each key.")
@click.option("-o", "--output", type=FOLDER, default="worksheets", help="The folder to write in.")
def command(count: int, kind: str, size: str, seed: str | None, output: Path) -> None:
    """Write N different exam sheets to print, and their answer keys."""
    from secrets import token_hex

    from basketlab_grader.worksheets import write_worksheets

    sheets, keys = write_worksheets(output, kind, size, count, seed or token_hex(6))
    click.echo(f"Sheets: {sheets}\nKeys:   {keys}\nOpen each in a browser, and print it.")
