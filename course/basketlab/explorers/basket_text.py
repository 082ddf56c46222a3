"""Baskets as the text in an explorer's editor, and back."""

import re
from collections.abc import Sequence

from basketlab.datasets import Dataset
from basketlab.pictures.baskets import labels_of
from basketlab.structures import Item

_SEPARATOR = re.compile(r"[,;\t]")
_INTEGER = re.compile(r"0|[1-9][0-9]{0,17}")
_PADDING = " \"'{}[]\xa0"


def as_text(baskets: Dataset) -> str:
    """One basket a line, as `from_text` reads them."""
    lines = zip(labels_of(baskets), baskets.rows, strict=True)
    return "\n".join(f"{label}: {', '.join(map(str, row))}" for label, row in lines)


def from_text(text: str, before: Dataset) -> Dataset:
    """Lines such as `Ann: tea, jam`. The name is optional.

    Spaces may stand for commas, so long as no item is known to have a space in its name.
    """
    labels, lines = [], []
    for number, line in enumerate(filter(str.strip, text.splitlines()), 1):
        label, items = line.split(":", 1) if ":" in line else ("", line)
        labels.append(label.strip() or str(number))
        lines.append(items)
    known = {str(item) for basket in before for item in basket}
    known.update(name for line in lines if _SEPARATOR.search(line) for name in _names(line, False))
    spaces_separate = not any(" " in name for name in known)
    rows: Sequence[Sequence[Item]] = [_names(line, spaces_separate) for line in lines]
    if all(_INTEGER.fullmatch(name) for row in rows for name in row):
        rows = [list(map(int, row)) for row in rows]
    baskets = Dataset({str(n): row for n, row in enumerate(rows)}, before.min_count, before.order)
    baskets.labels = labels  # two baskets may share a name
    return baskets


def _names(line: str, spaces_separate: bool) -> list[str]:
    pieces = _SEPARATOR.split(line)
    if len(pieces) == 1 and spaces_separate:
        pieces = line.split()
    return [name for piece in pieces if (name := piece.strip(_PADDING))]
