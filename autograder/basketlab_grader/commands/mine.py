"""`basketlab mine`: itemsets or rules from a basket file."""

import re
import sys
from pathlib import Path
from typing import Any

import click

from basketlab.errors import BasketlabError
from basketlab.mining.arguments import KINDS, checked

# What a message quotes from the file is matched too, so that it can be left as it is.
_ARGUMENT = re.compile(
    r"(?P<quoted>\B'[^']*')|"
    r"\b(?:(?P<mining>min_count|min_support|max_size|top_k|min_confidence|min_lift)(?!\.?\w)=?"
    r"|(?P<name>layout|basket|item|ignore|separator|item_separator|sheet|kind)="
    r"(?P<value>\[.*?\]|\S*))"
)


@click.command("mine")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--min-count", type=float, metavar="N", help="Keep itemsets in N baskets or more.")
@click.option("--min-support", type=float, metavar="S", help="The same as a fraction, 0 to 1.")
@click.option("--top-k", type=int, metavar="K", help="Keep only the K most frequent itemsets.")
@click.option("--kind", type=click.Choice(KINDS), default="all", show_default=True)
@click.option("--max-size", type=int, metavar="N", help="Leave out itemsets of over N items.")
@click.option("--min-confidence", type=float, metavar="C", help="Give rules this confident.")
@click.option("--min-lift", type=float, metavar="L", help="Give rules with at least this lift.")
@click.option("--consequent", multiple=True, metavar="ITEM", help="Give rules that predict it.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the whole result to this .csv, .tsv or .json file.",
)
@click.option("--layout", metavar="NAME", help="long, lines, list, onehot or attributes.")
@click.option("--basket", multiple=True, metavar="COLUMN", help="Says which rows are one basket.")
@click.option("--item", multiple=True, metavar="COLUMN", help="Holds the items.")
@click.option("--ignore", multiple=True, metavar="COLUMN", help="Is left out.")
@click.option("--header/--no-header", default=None, help="Whether the first row names columns.")
@click.option("--separator", metavar="CHAR", help=r"Between cells. A tab is \t.")
@click.option("--item-separator", metavar="CHAR", help="Between the items of one cell.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--quantities/--no-quantities", default=None, help="Whether 2 x Tea means Tea.")
def command(file: Path, output: Path | None, **options: Any) -> None:
    """Find the frequent itemsets, or the rules, in a basket file.

    The file's layout is worked out and reported. Where it is unclear, you are told which option
    to add. A terminal shows the best of the result, and a pipe or -o gets all of it.

    \b
    basketlab mine orders.csv --min-support 0.01
    basketlab mine orders.xlsx --min-count 20 --min-confidence 0.6 -o rules.csv
    """
    from basketlab.mining import mine
    from basketlab.reading import read_baskets

    mining = _taken(options, "min_count", "min_support", "kind", "max_size", "top_k")
    ruling = _taken(options, "min_confidence", "min_lift", "consequent")
    ruling = {name: value for name, value in ruling.items() if value not in (None, ())}
    for name in ("separator", "item_separator"):
        options[name] = options[name] and options[name].replace(r"\t", "\t")
    try:
        # What can be refused without reading the file is refused first.
        checked(**mining, threads=None)
        if ruling and mining["kind"] != "all":
            raise BasketlabError('Rules need the count of every frequent itemset: use kind="all".')
        if output:
            _check_output(output, file)
        baskets = read_baskets(file, quiet=True, **options)
        click.echo(in_shell_terms(baskets.how), err=True)
        found = mine(baskets, **mining)
        result = found.rules(**ruling) if ruling else found
    except BasketlabError as error:
        raise BasketlabError(in_shell_terms(str(error))) from None

    from basketlab_grader import mine_output  # last, since it loads Numba

    click.echo(mine_output.outcome(found, result), err=True)
    if output:
        mine_output.save(result, output)
        click.echo(f"Wrote {output}.", err=True)
    elif sys.stdout.isatty():
        mine_output.show(result)
    else:
        mine_output.pipe(result)


def _check_output(path: Path, source: Path) -> None:
    if path.exists() and source.exists() and path.samefile(source):
        raise BasketlabError(f"{path} holds the baskets. Write the result to another file.")
    if path.suffix.lower() not in ("", ".csv", ".txt", ".tsv", ".json"):
        raise BasketlabError(f"{path.name} must end in .csv, .tsv or .json. Excel opens .csv.")
    if not path.parent.is_dir():
        raise BasketlabError(f"There is no folder {path.parent} to write {path.name} in.")


def _taken(options: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: options.pop(name) for name in names}


def in_shell_terms(message: str) -> str:
    """A message from the library, with its arguments written as this command's options."""

    def option(match: re.Match[str]) -> str:
        if match["quoted"]:
            return match[0]
        flag = "--" + (match["mining"] or match["name"]).replace("_", "-")
        value = match["value"] or ""
        if value.startswith("["):
            names = re.findall(r"""'[^']*'|"[^"]*\"""", value) or ["NAME", "NAME ..."]
            return " ".join(f"{flag} {name}" for name in names)
        spaced = value.strip(".,") or (match["mining"] and match[0].endswith("="))
        return flag + " " * bool(spaced) + value

    for name in ("header", "quantities"):
        message = message.replace(f"{name}=True", f"--{name}")
        message = message.replace(f"{name}=False", f"--no-{name}")
    return _ARGUMENT.sub(option, message)
