"""Text whose cells are parted by one character, and which character that is."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from basketlab.errors import BasketlabError
from basketlab.reading.cells import counts_up
from basketlab.reading.grid import MOSTLY, SAMPLE_ROWS, Grid, Row

SAMPLE_CHARACTERS = 500_000

# The rarer a character is inside a name, the earlier it stands.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}

_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.I)
_LABEL = re.compile(r"^([A-Za-z]* ?\d+|(?i:t?id|transaction))(?: *: *| +-+>? +| +)", re.M)


def first_lines(text: str) -> list[str]:
    """The lines that guesses are made from."""
    lines = text[:SAMPLE_CHARACTERS].split("\n")
    whole = lines if len(text) <= SAMPLE_CHARACTERS else lines[:-1] or lines
    return [line for line in whole[:SAMPLE_ROWS] if line.strip()]


def delimited(text: str, separator: str | None) -> Grid:
    """The cells of the text, which are split only as they are asked for."""
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() - 1 :], separator or hint[1]
    lines = first_lines(text)
    separator = separator or _separator(lines)
    if separator != " " and _labelled(lines, separator):
        text = _LABEL.sub(lambda label: label[1] + separator, text)
    data = text.encode()  # a quarter of the memory that StringIO would take
    form = f"split at {SEPARATORS.get(separator, repr(separator))}"
    return Grid(lambda: _rows(data, separator), form, separator)


def _rows(data: bytes, separator: str) -> Iterator[Row]:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")
    if b'"' in data:
        return _quoted_rows(lines, separator)
    if separator == " ":
        return map(str.split, lines)
    return (line.removesuffix("\n").split(separator) for line in lines)  # twice as fast as csv


def _quoted_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    last_good = 0
    try:
        for row in reader:
            yield row
            last_good = reader.line_num
    except csv.Error:
        raise BasketlabError(
            f"Line {last_good + 1:,} has a quotation mark that does not close where its cell "
            "ends, or a cell that is far too long."
        ) from None


def _separator(lines: list[str]) -> str:
    unquoted = [re.sub(r'"[^"]*"', "q", line).strip(" ") for line in lines]
    counts = {mark: [line.count(mark) for line in unquoted if mark in line] for mark in "\t;|,"}
    # A table has the same number of separators on nearly every line.
    steady = {mark: max(Counter(found).values(), default=0) for mark, found in counts.items()}
    steadiest = max(steady, key=steady.__getitem__)
    first, second, *_ = sorted(counts, key=lambda mark: -len(counts[mark]))
    spaced = sum(" " in line for line in unquoted)
    if steady[steadiest] >= MOSTLY * len(lines) and len(counts[steadiest]) == len(counts[first]):
        return steadiest
    if not counts[first]:
        return " " if spaced else ","
    if len(counts[second]) > len(counts[first]) / 2:
        rival = second
    elif spaced > 5 * len(counts[first]):
        rival = " "
    else:
        return first
    raise BasketlabError(
        f"Are its cells parted by {SEPARATORS[first]} or by {SEPARATORS[rival]}? "
        f"Pass separator={first!r} or separator={rival!r}."
    )


def _labelled(lines: list[str], separator: str) -> bool:
    """Whether lines are typed as in a textbook, `T1: a, b`, with no separator after the label."""
    labels = [_LABEL.match(line) for line in lines]
    if not all(label and not label.string[label.end() :].startswith(separator) for label in labels):
        return False
    numbered = [label[1] for label in labels if label and label[1][-1].isdigit()]
    return counts_up(numbered)
