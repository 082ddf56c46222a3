"""Bytes to text, for files that other people saved."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bs4 import UnicodeDammit


def decoded(data: bytes) -> str:
    """The text of a file: by its byte order mark, else as UTF-8, else as Windows-1252."""
    if not data:  # the library would warn that it could not decode it
        return ""
    return _read(data).unicode_markup or ""


def encoding_of(data: bytes) -> str:
    """The encoding that `decoded` uses, for writing the file back as it was."""
    return _read(data).original_encoding or "utf-8"


def _read(data: bytes) -> "UnicodeDammit":
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
