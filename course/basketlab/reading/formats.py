"""Text formats with a syntax of their own: ARFF, SPMF, FIMI, JSON and bracketed lists."""

import csv
import io
import json
import re
from dataclasses import replace
from typing import Any

from basketlab.errors import BasketlabError
from basketlab.reading.columns import role_of
from basketlab.reading.delimited import delimited, first_lines
from basketlab.reading.grid import Grid, cell_text, grid_from
from basketlab.reading.options import Options
from basketlab.reading.wording import quoted

_FENCED = re.compile(r"\s*```.*\n((?s:.*))```\s*")
_COMMENT = re.compile(r"^[#%@].*", re.M)
_NUMBERS = re.compile(r"[\d :-]*")
_BRACKETED = re.compile(r"""([^"'\[{]*?)[\s,;:=]*([\[{].*[\]}])[\s,;]*""")
_CELL_AFTER_BRACKET = re.compile(r"""[^"']*[\]}] *[,;|\t] *\w""")  # as in `Shirt [L],Hat [M]`
_ATTRIBUTE = re.compile(r"""^\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))\s*(.*)""", re.I | re.M)


def grid_of_text(text: str, options: Options) -> Grid:
    """The cells of a text file."""
    if "\r" in text:
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    if fenced := _FENCED.fullmatch(text):
        text = "\n" + fenced[1]
    if options.separator:
        return delimited(text, options.separator)
    lines = first_lines(text)
    if any(line.lower().startswith("@relation") for line in lines):
        return _arff(text)
    data = [line for line in lines if not _COMMENT.match(line)]
    if data and all(map(_NUMBERS.fullmatch, data)):
        return _numbers(text, data, options)
    if text[:100].lstrip().startswith(("[", "{")) and (grid := _json(text)):
        return grid
    bracketed = lines and all(map(_BRACKETED.fullmatch, lines[1:] or lines))
    if bracketed and not any(map(_CELL_AFTER_BRACKET.match, lines)):
        return _bracketed(text)
    return delimited(text, None)


def _numbers(text: str, sample: list[str], options: Options) -> Grid:
    """FIMI is numbers and spaces. SPMF adds comments, and lines that name the numbers."""
    if not options.layout and any(re.search(r"(^| )-[12]\b|\d:\d", line) for line in sample):
        raise BasketlabError(
            "These look like SPMF's sequences or utilities, not plain baskets. "
            'Pass layout="lines" to take every value as an item.'
        )
    if not any(mark in text for mark in "#%@"):
        return delimited(text, " ")
    names = dict(re.findall(r"^@ITEM=(\d+)=(.*)", text, re.M))
    return replace(delimited(_COMMENT.sub("", text), " "), form="SPMF", item_names=names)


def _bracketed(text: str) -> Grid:
    """Lines such as `T1: {a, b}`, where nothing guards the commas inside the brackets."""
    matches = ((line, _BRACKETED.fullmatch(line)) for line in text.split("\n"))
    rows = [
        match.groups() if match else re.split(r"[\s,;]+", line, maxsplit=1)
        for line, match in matches
    ]
    return grid_from(rows, "")


def _json(text: str) -> Grid | None:
    """Baskets or records, in a list, in an object or one a line. Or an object of columns."""
    try:
        data = _json_values(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(data, dict) and (columns := _json_columns(data)):
        return grid_from([data, *zip(*columns, strict=True)], "JSON", True)
    if isinstance(data, dict):
        values = list(data.values())
        data = values[0] if len(values) == 1 and _holds(values[0], list | dict) else values
    if _holds(data, dict):
        names = list(dict.fromkeys(name for record in data for name in record))
        return grid_from([names, *(map(record.get, names) for record in data)], "JSON", True)
    if _holds(data, list) and all(_holds(basket, str | int | float) for basket in data):
        if _are_table_rows(data):
            return grid_from(data, "JSON", False)
        return grid_from(([cell_text(basket)] for basket in data), "JSON", False)
    raise BasketlabError("This JSON is neither a list of baskets nor a list of records.")


def _json_columns(data: dict[str, Any]) -> list[list[Any]]:
    """The values of each key, if the keys name columns and not baskets, as pandas writes them."""
    values = list(data.values())
    named = len(data) > 1 and any(role_of(key) in ("basket", "item", "code") for key in data)
    if _holds(values, list):
        return values if named and len(set(map(len, values))) == 1 else []
    if not _holds(values, dict) or len(set(map(tuple, values))) != 1:
        return []
    has_row_numbers = list(values[0]) == [str(n) for n in range(len(values[0]))]
    if named or (has_row_numbers and not all(key[-1:].isdigit() for key in data)):
        return [list(value.values()) for value in values]
    return []


def _are_table_rows(rows: list[list[Any]]) -> bool:
    """Whether every row has text in the same places and numbers in the rest, as in `[1, "tea"]`."""
    shapes = {tuple(isinstance(value, str) for value in row) for row in rows}
    return len(rows) > 1 and len(shapes) == 1 and set(shapes.pop()) == {True, False}


def _json_values(text: str) -> Any:
    lines = text.strip().split("\n")
    if len(lines) > 1 and lines[0].rstrip().endswith(("]", "}")):
        return [json.loads(line) for line in lines if line.strip()]
    return json.loads(text)


def _holds(values: object, kind: Any) -> bool:
    return isinstance(values, list) and all(isinstance(value, kind) for value in values)


def _arff(text: str) -> Grid:
    top, *rest = re.split(r"(?im)^\s*@data\b.*", text, maxsplit=1)
    attributes = _ATTRIBUTE.findall(top)
    if not rest or not attributes:
        raise BasketlabError("This ARFF file lacks its @attribute lines or its @data line.")
    names = ["".join(parts[:3]) for parts in attributes]
    nominal = [re.match(r"\{(.+?)\}", parts[3]) for parts in attributes]
    # A sparse row leaves out each attribute that has its first value.
    defaults = [_arff_values(values[1])[0] if values else "0" for values in nominal]
    lines = [line for line in map(str.strip, rest[0].split("\n")) if line[:1] not in ("", "%")]
    rows = [names, *(_arff_row(line, defaults) for line in lines)]
    return Grid(lambda: rows, "ARFF", header=True, layout="attributes" if all(nominal) else None)


def _arff_values(text: str) -> list[str]:
    quote = "'" if re.search(r"(^|,)\s*'", text) else '"'
    return next(csv.reader([text], quotechar=quote, escapechar="\\", skipinitialspace=True))


def _arff_row(line: str, defaults: list[str]) -> list[str]:
    if line.startswith("{"):
        given = dict(re.findall(r"""(\d+)\s+('.*?'|".*?"|[^,}]+)""", line))
        row = [given.pop(str(n), value).strip("'\" ") for n, value in enumerate(defaults)]
        row += given.values()
    else:
        row = _arff_values(line)
    if len(row) != len(defaults):
        raise BasketlabError(f"The row {quoted([line])} does not fit the @attribute lines.")
    return row
