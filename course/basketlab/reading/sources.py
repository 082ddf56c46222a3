"""Opening a source, whatever it is packed in. Content decides, since file names often lie."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from basketlab.errors import BasketlabError
from basketlab.reading.formats import grid_of_text
from basketlab.reading.grid import Grid, cell_text, grid_from
from basketlab.reading.options import Options
from basketlab.reading.wording import quoted
from basketlab.text import decoded

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_BYTES = 1_000_000_000

_UNPACKERS: dict[bytes, Any] = {rb"\x1f\x8b": gzip, rb"BZh[1-9]": bz2, rb"\xfd7zXZ": lzma}
_ZIP, _OLD_EXCEL, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
_NOT_A_TABLE = re.compile(r"%PDF|\{\\rtf|\s*<(!doctype|html|\?xml)|version https://git-lfs", re.I)


def name_of(source: object) -> str:
    """What messages call the source."""
    if isinstance(source, str | PathLike):
        return Path(source).name or str(source)
    if not (hasattr(source, "columns") and hasattr(source, "iloc")):
        raise BasketlabError(
            f"read_baskets takes a file name or a pandas data frame, not a {type(source).__name__}."
        )
    return "the data frame"


def grid_of(source: str | PathLike[str] | DataFrame, options: Options) -> Grid:
    """The cells of a file or a data frame."""
    if not isinstance(source, str | PathLike):
        return _frame(source, options)
    data = _contents(Path(source).expanduser())
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return _workbook(data, options.sheet)
    if data.startswith(_PARQUET):
        return _frame(_parquet(data), options)
    if not data.strip(b"\xef\xbb\xbf\xff\xfe \t\r\n"):
        raise BasketlabError("The file is empty.")
    text = decoded(data)
    if _NOT_A_TABLE.match(text) or _is_binary(text[:2000]):
        raise BasketlabError("This is not a table or plain text. Save the baskets as CSV.")
    return grid_of_text(text, options)


def _is_binary(start: str) -> bool:
    """Whether it has more control characters than a slip or two would explain."""
    return len(re.findall(r"[\0-\x08]", start)) > len(start) / 50 + 1


def _contents(path: Path) -> bytes:
    try:
        _within_limit(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise BasketlabError(f"There is no such file in {path.absolute().parent}.") from None
    except OSError as error:
        raise BasketlabError(f"It cannot be opened ({error.strerror}).") from None
    try:
        data = _unpacked(data)
    except (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile):
        raise BasketlabError("It cannot be unpacked: it is damaged, cut short or locked.") from None
    _within_limit(len(data))
    return data


def _within_limit(size: int) -> None:
    if size > MOST_BYTES:
        raise BasketlabError(f"It holds over {MOST_BYTES // 10**6:,} MB. Read it in parts.")


def _unpacked(data: bytes) -> bytes:
    for magic, module in _UNPACKERS.items():
        if re.match(magic, data):
            return bytes(module.open(io.BytesIO(data)).read(MOST_BYTES + 1))
    if not data.startswith(_ZIP):
        return data
    archive = zipfile.ZipFile(io.BytesIO(data))
    _within_limit(sum(member.file_size for member in archive.infolist()))
    names = [name for name in archive.namelist() if not re.search(r"/$|(^|/)(\.|__MACOSX)", name)]
    if {"[Content_Types].xml", "mimetype"} & set(names):  # a workbook is a zip too
        return data
    if len(names) != 1:
        raise BasketlabError(f"It holds {len(names)} files ({quoted(names)}). Unpack it first.")
    return archive.read(names[0])


def _workbook(data: bytes, wanted: str | None) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        }
    except CalamineError as error:
        raise BasketlabError(f"It cannot be opened as a workbook ({error}).") from None
    if wanted is None:
        # A sheet of one column holds notes, unless there is nothing else.
        filled = [name for name, sheet in sheets.items() if sheet.height]
        tables = [name for name in filled if min(sheets[name].width, sheets[name].height) > 1]
        choice = tables or filled or list(sheets)[:1]
    else:
        choice = [name for name in sheets if name.casefold() == str(wanted).casefold()]
    if len(choice) != 1:
        raise BasketlabError(f"Which sheet holds the baskets? Pass sheet= with {quoted(sheets)}.")
    return grid_from(sheets[choice[0]].to_python(skip_empty_area=False), f"sheet {choice[0]!r}")


def _parquet(data: bytes) -> DataFrame:
    import pandas as pd

    try:
        return pd.read_parquet(io.BytesIO(data))
    except (ValueError, OSError):
        raise BasketlabError("It cannot be opened as Parquet: it is damaged.") from None


def _frame(frame: DataFrame, options: Options) -> Grid:
    if any(frame.index.names) and not set(frame.index.names) & set(frame.columns):
        frame = frame.reset_index()
    names = [str(name) for name in frame.columns]
    if options.basket and options.item and set(options.columns) <= set(names):
        frame = frame.loc[:, [name in options.columns for name in names]]  # the rest cost time
    columns = [_column_text(column) for _, column in frame.items()]
    top = [str(name) for name in frame.columns]
    return Grid(lambda: chain([top], zip(*columns, strict=True)), header=True)


def _column_text(column: Any) -> list[str]:
    """Each distinct value is turned into text once. A missing one has the code -1."""
    try:
        codes, values = column.factorize()
    except TypeError:  # cells that hold lists
        return list(map(cell_text, column.where(column.notna(), None)))
    texts = [*map(cell_text, values.tolist()), ""]
    return list(map(texts.__getitem__, codes.tolist()))
