"""The instructor's own table: a line for the minimum count, and a named line for each basket."""

import math
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from basketlab.byhand.marking.work import PARTS, Work
from basketlab.byhand.problem import Problem
from basketlab.byhand.typed.lines import plain
from basketlab.byhand.working import LONGEST_PATH, right_sheet
from basketlab.byhand.writing import header_text, table_text, tree_text
from basketlab.errors import BasketlabError
from basketlab.text import decoded

MOST_BYTES = 20_000
MOST_BASKETS = 30
MOST_ITEMS = 40
MOST_PATTERNS = 100
LONGEST_NAME = 24

_THRESHOLD = re.compile(
    r"(?:min(?:imum)?[ _.-]*(?:sup(?:port)?[ _-]*count|count|sup(?:port)?)|threshold)\b"
    r"[\s:=,;|]*(.*)",
    re.IGNORECASE,
)
_NAMED = re.compile(r"(t\d+)(?:\s*[:|,;=]|\s)(.*)|([^:|\t]+?) *[:|\t](.*)", re.IGNORECASE)
_HEADING = re.compile(r"((t|trans|transaction|basket)[ _-]*)?(id|no\.?|name)?", re.IGNORECASE)
_RESERVED = re.compile(r'[|:;,()<>\[\]{}#"\\=\x00-\x1f]')
_PADDING = " \t,;|\"'"


class Table(NamedTuple):
    """Hashable, so that the exercises on one table are made once."""

    rows: tuple[tuple[str, tuple[int | str, ...]], ...]
    min_count: int

    @property
    def arguments(self) -> tuple[dict[str, list[int | str]], int]:
        return {label: list(items) for label, items in self.rows}, self.min_count


class Line(NamedTuple):
    number: int
    label: str  # empty if the line has none
    rest: str


def table_in(path: Path) -> Table | None:
    """The table in a file, or None if there is no such file."""
    if not path.exists():
        return None
    try:
        _at_most(path.stat().st_size, MOST_BYTES, "bytes")
        return _table(decoded(path.read_bytes()))
    except BasketlabError as error:
        raise BasketlabError(f"{path.name}: {error}") from None


def _table(text: str) -> Table:
    thresholds, lines = [], []
    for number, raw in enumerate(plain(text).splitlines(), 1):
        line = raw.partition("#")[0].strip(_PADDING).replace('"', "")
        if threshold := _THRESHOLD.fullmatch(line):
            thresholds.append(Line(number, "", threshold[1]))
        elif named := _NAMED.fullmatch(line):
            lines.append(Line(number, named[1] or named[3], named[2] or named[4] or ""))
        elif re.search(r"\w", line):
            lines.append(Line(number, "", line))
    baskets = _baskets(lines)
    rows = _rows(baskets)
    _require_titles(lines[: -len(baskets)], {str(item).lower() for _, row in rows for item in row})
    if len(thresholds) != 1:
        raise BasketlabError('it needs exactly one line such as "min_count = 2".')
    table = Table(rows, _min_count(thresholds[0], len(rows)))
    _require_workable(Problem(*table.arguments))
    return table


def _baskets(lines: list[Line]) -> list[Line]:
    """The lines after any title and heading. Baskets are named alike: T1 and T2, or Ann and Bo."""

    def style(line: Line) -> str | None:
        if _HEADING.fullmatch(line.label):
            return None
        return line.label.rstrip("0123456789").lower() if line.label[-1].isdecimal() else "name"

    styles = Counter(style(line) for line in lines if style(line) is not None)
    if not styles:
        raise BasketlabError('it has no baskets. Start each with its name: "T1: milk, bread".')
    ((usual, _),) = styles.most_common(1)
    baskets = lines[[style(line) for line in lines].index(usual) :]
    for number, line in enumerate(baskets):
        if style(line) != usual:
            raise BasketlabError(
                f'line {line.number} is not a basket like "{baskets[0].label}: ...". '
                "Start it with # if it is a remark."
            )
        if line.label in (earlier.label for earlier in baskets[:number]):
            raise BasketlabError(f"line {line.number} names a second basket {line.label}.")
    _at_most(len(baskets), MOST_BASKETS, "baskets")
    return baskets


def _require_titles(skipped: list[Line], items: set[str]) -> None:
    """A first basket whose name is missing or mistyped must not pass for a title."""
    for line in skipped:
        for separator in (r"[,;|\t]", r"[\s,;|]"):
            names = [name.strip().lower() for name in re.split(separator, line.rest) if name]
            if 2 * sum(name in items for name in names) > len(names):
                raise BasketlabError(
                    f"line {line.number} looks like a basket, but is not named like the others. "
                    "Name it so, or start it with # if it is a title."
                )


def _rows(baskets: list[Line]) -> tuple[tuple[str, tuple[int | str, ...]], ...]:
    """Commas part the items, or spaces if no line has a comma. Letter case makes no new item."""
    listed = any(re.search(r"[,;|\t]", line.rest.strip(_PADDING)) for line in baskets)
    spellings: dict[str, str] = {}
    rows = {}
    for line in baskets:
        pieces = re.split(r"[,;|\t]" if listed else r"\s", line.rest)
        names = [" ".join(piece.strip(_PADDING + "{}[]()").split()) for piece in pieces]
        rows[line] = [spellings.setdefault(name.lower(), name) for name in names if name]
    for line, row in rows.items():
        _require_clear(line, row, spellings)
    first, *others = rows.values()
    if others and not any(set(first) & set(other) for other in others):
        raise BasketlabError(
            f"line {baskets[0].number} shares no item with any basket. Start it with # if it is "
            "a title, or move it down if it is a basket."
        )
    return tuple((line.label, tuple(dict.fromkeys(row))) for line, row in rows.items())


def _require_clear(line: Line, row: list[str], spellings: dict[str, str]) -> None:
    for name in row:
        if sign := _RESERVED.search(name):
            problem = f"holds {sign.group()!r}, which is part of the students' notation"
        elif len(name) > LONGEST_NAME:
            problem = f"is over {LONGEST_NAME} characters long"
        elif " " in name and all(word in spellings for word in name.lower().split()):
            problem = "could be one item or several. Put commas between the items of every line"
        else:
            continue
        raise BasketlabError(f'in line {line.number}, "{name[:40]}" {problem}.')


def _min_count(line: Line, baskets: int) -> int:
    """A whole number is a count. A percentage, or a decimal below 1, is a share of the baskets."""
    found = re.fullmatch(r"([0-9]{0,6}[.,]?[0-9]{1,9})\s*(%?)", line.rest)
    value = Fraction(found[1].replace(",", ".")) if found else Fraction(0)
    if found and value and (found[2] or value < 1):
        return math.ceil(value * baskets / (100 if found[2] else 1))
    if value == 0 or value.denominator > 1 or (value == 1 and not line.rest.isdecimal()):
        raise BasketlabError(
            f'in line {line.number}, "{line.rest[:20]}" is not a count such as 2 or a support '
            "such as 40%."
        )
    return int(value)


def _require_workable(problem: Problem) -> None:
    _at_most(len(problem.items), MOST_ITEMS, "different items")
    _at_most(len(problem.frequent), LONGEST_PATH, "frequent items")
    _at_most(len(problem.patterns), MOST_PATTERNS, "frequent itemsets")
    if len(problem.patterns) == len(problem.frequent):
        raise BasketlabError(
            f"no two items are frequent together at a minimum count of {problem.min_count}, so "
            "there is nothing to mine. Lower it, or check that the items are parted by commas."
        )
    sheet = right_sheet(problem)
    work = Work(problem, header_text(sheet.header), tree_text(sheet.tree), table_text(sheet.rows))
    if any(work.marks(part).share < 1 for part in PARTS):
        raise BasketlabError(
            "a right answer on this table could not be read. Give the items short, plain names."
        )


def _at_most(number: int, most: int, what: str) -> None:
    if number > most:
        raise BasketlabError(f"it has {number:,} {what}, and hand work allows {most:,}.")
