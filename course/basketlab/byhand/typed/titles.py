"""Telling the titles and headings in an answer from the work itself."""

import re

from basketlab.byhand.typed.lines import Span
from basketlab.byhand.typed.scanning import Scanner

TITLE_WORD = re.compile(
    r"\b(items?|header|count|support|frequency|table|(?<!empty )tree|pattern|base)\b", re.I
)
_COUNT = re.compile(r"[:=]\s*\d")
_END_OF_CELL = re.compile(r"[|│\t:]|\s{2}")


def is_title(line: Span, scanner: Scanner) -> bool:
    """Whether the line is a heading, such as `Item | Count`, and no part of the answer."""
    words = {word.lower() for word in TITLE_WORD.findall(line.text)}
    if words <= scanner.words or _COUNT.search(line.text):
        return False
    first_cell, *_ = _END_OF_CELL.split(line.text.lstrip("|│ \t"))
    return not scanner.name.fullmatch(re.sub(r"(?i)^item ", "", first_cell.strip("*` ")))
