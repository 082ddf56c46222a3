"""A CSV file in which some cells can be changed while every other byte stays as it was.

The `csv` module cannot do that, as it forgets each cell's quotes and each line's ending.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from basketlab.errors import BasketlabError
from basketlab.text import decoded, encoding_of

LARGEST = 20 * 10**6
SEPARATORS = ",;\t|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass
class _Cell:
    raw: str
    end: str  # the separator or line ending that follows it

    @property
    def quoted(self) -> bool:
        return self.raw.lstrip(" ").startswith('"')

    @property
    def text(self) -> str:
        raw = self.raw.strip()
        return raw[1:-1].replace('""', '"').strip() if self.quoted and raw[-1] == '"' else raw


class Table:
    """Rows and columns count from 0. A cell beyond the end of its row is empty."""

    def __init__(self, text: str, separator: str, mark: bytes, encoding: str) -> None:
        self.separator, self._mark, self._encoding = separator, mark, encoding
        self._rows = list(_split(text, separator))

    def __len__(self) -> int:
        return len(self._rows)

    def row(self, row: int) -> list[str]:
        return [cell.text for cell in self._rows[row]]

    def cell(self, row: int, column: int | None) -> str:
        cells = self._rows[row]
        return cells[column].text if column is not None and column < len(cells) else ""

    def cells(self, row: int, columns: Iterable[int]) -> tuple[str, ...]:
        """Those that are not empty."""
        return tuple(filter(None, (self.cell(row, column) for column in columns)))

    def below(self, header: int) -> list[int]:
        """The rows under the header that hold something, and are not the header again."""
        titles = self.row(header)
        rows = range(header + 1, len(self))
        return [row for row in rows if any(cells := self.row(row)) and cells != titles]

    def columns(self, header: int, *titles: str) -> list[int]:
        """The columns with these titles, in that order, however they are spaced or capitalised."""
        found = [squashed(title) for title in self.row(header)]
        return [found.index(key) for key in map(squashed, titles) if key in found]

    def column(self, header: int, *titles: str) -> int | None:
        return next(iter(self.columns(header, *titles)), None)

    def set(self, row: int, column: int, number: str) -> None:
        cells = self._rows[row]
        while len(cells) <= column:
            cells.append(_Cell("", cells[-1].end))
            cells[-2].end = self.separator
        quoted = cells[column].quoted or self.separator in number
        cells[column].raw = f'"{number}"' if quoted else number

    def as_bytes(self) -> bytes:
        text = "".join(cell.raw + cell.end for cells in self._rows for cell in cells)
        return self._mark + text.encode(self._encoding)


def readings(path: Path) -> Iterator[Table]:
    """The file as split by each separator that it holds. The right one shows a known header."""
    if path.stat().st_size > LARGEST:
        raise BasketlabError(f"{path} is larger than {LARGEST // 10**6} MB, so is no grade file.")
    data = path.read_bytes()
    if data.startswith(_WORKBOOKS):
        raise BasketlabError(f"{path} is a workbook or a zip file; save the grade file as CSV.")
    text, encoding = decoded(data), encoding_of(data)
    body = text.encode(encoding, errors="replace")
    if not data.endswith(body) or "\0" in text:
        raise BasketlabError(f"{path} is not readable text; save the grade file as CSV UTF-8.")
    mark = data.removesuffix(body)
    return (Table(text, sign, mark, encoding) for sign in SEPARATORS if sign in text)


def squashed(text: str) -> str:
    """Only the letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", text.casefold())


def number(text: str) -> float | None:
    """With a point or a comma. None for anything else, and for 1,000, which is 1 or 1000."""
    if grouped := re.fullmatch(r"(\d{1,3}(?:([,. \xa0])\d{3})+)(?!\2)[.,](\d+)", text):
        text = re.sub(r"\D", "", grouped[1]) + "." + grouped[3]
    elif re.fullmatch(r"[1-9],\d{3}", text):
        return None
    return (
        float(text.replace(",", "."))
        if re.fullmatch(r"-?\d*[.,]?\d+([eE][+-]?\d\d?)?", text)
        else None
    )


def _split(text: str, separator: str) -> Iterator[list[_Cell]]:
    sign = re.escape(separator)
    cell = rf'((?: *"(?:[^"]|"")*+")?[^{sign}\r\n]*)({sign}|\r\n|\r|\n|\Z)'
    cells = []
    for match in re.finditer(cell, text):
        cells.append(_Cell(match[1], match[2]))
        if match[2] != separator:
            yield cells
            cells = []
