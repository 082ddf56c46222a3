"""What `basketlab mine` puts out: a short table for a terminal, or everything for a file."""

import csv
import io
import json
import math
import re
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, TextIO

from basketlab.errors import BasketlabError
from basketlab.mining.itemsets import Itemsets
from basketlab.mining.rules import Rules
from basketlab.reading.wording import counted
from basketlab.structures import Itemset

SHOWN = 20
_MEASURES = ["count", "support", "confidence", "lift", "leverage", "conviction"]

Result = Itemsets | Rules


def outcome(found: Itemsets, result: Result) -> str:
    """How much was found, and what to try if that is nothing."""
    kind = "frequent" if found.kind == "all" else found.kind
    text = f"Found {counted(len(found), f'{kind} itemset')}"
    text += f" with a count of {found.min_count:,} or more"
    if isinstance(result, Rules):
        text += f", and {counted(len(result), 'rule')}"
    return f"{text}." if len(result) else f"{text}. Try a lower threshold."


def show(result: Result) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    best = result.best(SHOWN) if isinstance(result, Rules) else result.first(SHOWN)
    names = _names(best)[:6]
    columns = (
        Column(n, justify="right", no_wrap=True) if n in _MEASURES else Column(n) for n in names
    )
    table = Table(*columns, box=None)
    for row in _as_text(_rows(best)):
        table.add_row(
            *(f"{cell:.4g}" if isinstance(cell, float) else str(cell) for cell in row[:6])
        )
    console = Console(markup=False, emoji=False, highlight=False)
    if len(best):
        console.print(table)
    if len(result) > SHOWN:
        console.print(f"... and {len(result) - SHOWN:,} more. Add -o FILE.csv to save them all.")


def pipe(result: Result) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    _write_table(result, sys.stdout, ",")


def check_output(path: Path | None, source: Path) -> None:
    if path is None:
        return
    if path.exists() and source.exists() and path.samefile(source):
        raise BasketlabError(f"{path} holds the baskets. Write the result to another file.")
    if path.suffix.lower() not in ("", ".csv", ".txt", ".tsv", ".json"):
        raise BasketlabError(f"{path.name} must end in .csv, .tsv or .json. Excel opens .csv.")
    if not path.parent.is_dir():
        raise BasketlabError(f"There is no folder {path.parent} to write {path.name} in.")


def save(result: Result, path: Path) -> None:
    suffix = path.suffix.lower()
    labels = (result.itemsets if isinstance(result, Rules) else result).labels
    # Excel takes a table for UTF-8 only if it is marked, and plain ASCII needs no mark.
    marked = suffix != ".json" and not all(label.isascii() for label in labels)
    with path.open("w", encoding="utf-8-sig" if marked else "utf-8", newline="") as file:
        if suffix == ".json":
            _write_json(result, file)
        else:
            _write_table(result, file, "\t" if suffix == ".tsv" else ",")


def _write_table(result: Result, file: TextIO, separator: str) -> None:
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    writer.writerow(_names(result))
    writer.writerows(_as_text(_rows(result)))


def _write_json(result: Result, file: TextIO) -> None:
    names = _names(result)
    file.write("[")
    for number, row in enumerate(_rows(result)):
        # JSON has no infinity, which is the conviction of a rule that never fails.
        record = {name: None if v == math.inf else v for name, v in zip(names, row, strict=True)}
        file.write(",\n"[number == 0 :] + json.dumps(record, default=sorted, ensure_ascii=False))
    file.write("\n]\n")


def _names(result: Result) -> list[str]:
    if isinstance(result, Rules):
        return ["antecedent", "consequent", *_MEASURES]
    return ["itemset", *_MEASURES[:2]]


def _rows(result: Result) -> Iterator[tuple[Any, ...]]:
    """Most frequent first, or highest lift first. They are decoded a batch at a time."""
    if not len(result):
        return
    if isinstance(result, Rules):
        result = result.best(len(result))
        measures = result.measures()
        columns = (map(int if name == "count" else float, measures[name]) for name in _MEASURES)
        for rule, *numbers in zip(result, *columns, strict=True):
            yield rule.antecedent, rule.consequent, *numbers
    else:
        result = result.first(len(result))
        for itemset, count in zip(result, map(int, result.counts), strict=True):
            yield itemset, count, count / result.n_baskets


def _as_text(rows: Iterable[tuple[Any, ...]]) -> Iterator[list[Any]]:
    for row in rows:
        yield [_braced(cell) if isinstance(cell, frozenset) else cell for cell in row]


def _braced(itemset: Itemset) -> str:
    """The opening brace also keeps a spreadsheet from taking =1+1 or 007 for anything but text."""
    return "{" + ", ".join(map(_unmistakable, sorted(itemset))) + "}"


@lru_cache(maxsize=100_000)
def _unmistakable(item: str) -> str:
    plain = item.isprintable() and not re.search(r'[,{}"]', item)
    return item if plain else json.dumps(item, ensure_ascii=not item.isprintable())
