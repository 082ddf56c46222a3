"""What `basketlab mine` puts out: a short table for a terminal, or everything for a file."""

import csv
import json
import math
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

import numpy as np

from basketlab.mining.itemsets import Itemsets, as_objects
from basketlab.mining.kernels.compiling import Array
from basketlab.mining.rules import Rules
from basketlab.notation import counted

SHOWN = 20
SHOWN_COLUMNS = 6  # more would not fit a terminal
_MEASURES = ["count", "support", "confidence", "lift", "leverage", "conviction"]

Result = Itemsets | Rules
Speller = Callable[[Itemsets], list[str]]


def outcome(found: Itemsets, result: Result) -> str:
    """How much was found, and what to try if that is nothing."""
    kind = "frequent" if found.kind == "all" else found.kind
    text = f"Found {counted(len(found), f'{kind} itemset')}"
    text += f" with a count of {found.min_count:,} or more"
    if isinstance(result, Rules):
        text += f", and {counted(len(result), 'rule')}"
    return f"{text}." if len(result) else f"{text}. Try a lower threshold."


def show(result: Result) -> None:
    """The best of the result, as a table for a terminal."""
    from rich.console import Console
    from rich.table import Column, Table

    best = result.best(SHOWN) if isinstance(result, Rules) else result.first(SHOWN)
    names = _names(best)[:SHOWN_COLUMNS]
    columns = (
        Column(n, justify="right", no_wrap=True) if n in _MEASURES else Column(n) for n in names
    )
    table = Table(*columns, box=None)
    for row in _rows(best, _in_braces(best), _rounded):
        table.add_row(*row[:SHOWN_COLUMNS])
    console = Console(markup=False, emoji=False, highlight=False)
    if len(best):
        console.print(table)
    if len(result) > SHOWN:
        console.print(f"... and {len(result) - SHOWN:,} more. Add -o FILE.csv to save them all.")


def _rounded(number: float) -> str:
    return f"{number:.4g}" if isinstance(number, float) else str(number)


def pipe(result: Result) -> None:
    """All of the result, as CSV on standard output."""
    _write_table(result, sys.stdout, ",")


def save(result: Result, path: Path) -> None:
    """All of the result, in the format that the file's name ends in."""
    suffix = path.suffix.lower()
    # Excel takes a table for UTF-8 only if it is marked, and plain ASCII needs no mark.
    marked = suffix != ".json" and not all(label.isascii() for label in _labels(result))
    with path.open("w", encoding="utf-8-sig" if marked else "utf-8", newline="") as file:
        if suffix == ".json":
            _write_json(result, file)
        else:
            _write_table(result, file, "\t" if suffix == ".tsv" else ",")


def _write_table(result: Result, file: TextIO, separator: str) -> None:
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(_names(result))
    writer.writerows(_rows(result, _in_braces(result), str))


def _write_json(result: Result, file: TextIO) -> None:
    """One record a line. Filling in a template is many times faster than `json.dumps` on each."""
    as_list = _as_text(result, partial(json.dumps, ensure_ascii=False), "[{}]")
    template = "\n{" + ", ".join(f'"{name}": %s' for name in _names(result)) + "}"
    records = map(template.__mod__, _rows(result, as_list, _json_number))
    file.write("[" + next(records, ""))
    file.writelines(map(",".__add__, records))
    file.write("\n]\n")


def _json_number(number: float) -> str:
    """JSON has no infinity, which is the conviction of a rule that never fails."""
    return "null" if number == math.inf else str(number)


def _names(result: Result) -> list[str]:
    if isinstance(result, Rules):
        return ["antecedent", "consequent", *_MEASURES]
    return ["itemset", "count", "support"]


def _labels(result: Result) -> list[str]:
    return (result.itemsets if isinstance(result, Rules) else result).labels


def _rows(
    result: Result, spell_itemsets: Speller, spell_number: Callable[[float], str]
) -> Iterator[tuple[str, ...]]:
    """Most frequent first, or highest lift first. They are written out a batch at a time."""

    def spelt(numbers: Array) -> Array:
        distinct, where = np.unique(numbers, return_inverse=True)  # most values repeat often
        return as_objects(map(spell_number, distinct.tolist()))[where]

    if isinstance(result, Rules):
        for rules in result.batches():
            measures = rules.measures()
            numbers = (spelt(measures[name]) for name in _MEASURES)
            yield from zip(*rules.sides(spell_itemsets), *numbers, strict=True)
    else:
        for found in result.batches(result.ranking(len(result))):
            counts, supports = spelt(found.counts), spelt(found.counts / found.n_baskets)
            yield from zip(spell_itemsets(found), counts, supports, strict=True)


def _as_text(result: Result, spell_item: Callable[[str], str], brackets: str) -> Speller:
    """A function that writes itemsets of the result, each with its items in alphabetical order."""
    spelt = {label: spell_item(label) for label in _labels(result)}.__getitem__
    return lambda found: [
        brackets.format(", ".join(map(spelt, sorted(items)))) for items in found.members()
    ]


def _in_braces(result: Result) -> Speller:
    """The opening brace also keeps a spreadsheet from taking =1+1 or 007 for anything but text."""
    return _as_text(result, _unmistakable, "{{{}}}")


def _unmistakable(item: str) -> str:
    plain = item.isprintable() and not re.search(r'[,{}"]', item)
    return item if plain else json.dumps(item, ensure_ascii=not item.isprintable())
