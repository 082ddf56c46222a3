"""An answer as numbered lines, and the message that points at a place in them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from basketlab.errors import BasketlabError

MOST_CHARACTERS = 10_000
SHOWN = 44  # characters on either side of the place that a message points at

# What is left of an untouched answer cell, a pasted code fence, or the dots of an example.
_NO_CONTENT = re.compile(
    r"(raise NotImplementedError(\(\))?|YOUR (ANSWER|CODE) HERE|```\w*|\.\.\.|…)?"
)
# The question's own threshold, copied into a title.
_THRESHOLD = re.compile(
    r"\bmin(imum)?[ _.-]*(sup(port)?[ _-]*count|count|sup(port)?) *(of|[:=])? *[0-9.]+%?", re.I
)


class Span(NamedTuple):
    """A stretch of one line. `start` counts from 0, and `number` from 1."""

    number: int
    line: str
    start: int
    text: str

    def part(self, start: int, end: int | None = None) -> "Span":
        return Span(self.number, self.line, self.start + start, self.text[start:end])

    def split(self, separator: str) -> list["Span"]:
        cuts = [found.span() for found in re.finditer(separator, self.text)]
        starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), None]
        return [self.part(start, end) for start, end in zip(starts, ends, strict=True)]

    def blanked(self, start: int, end: int) -> "Span":
        """With spaces in place of a part, so that what follows keeps its column."""
        return self._replace(text=self.text[:start].ljust(end) + self.text[end:])

    def stripped(self, characters: str | None = None) -> "Span":
        start = len(self.text) - len(self.text.lstrip(characters))
        return self.part(start, max(start, len(self.text.rstrip(characters))))


class Unreadable(BasketlabError):
    """A place in an answer that cannot be read. It costs the cell that it is in, and no more."""

    def __init__(self, span: Span, why: str) -> None:
        self.line, self.column, self.why, self.source = span.number, span.start + 1, why, span.line
        super().__init__(f"Line {self.line}, column {self.column}: {why}.")

    @property
    def pointer(self) -> list[str]:
        """The line, and a caret under the place."""
        left = max(self.column - 1 - SHOWN, 0)
        excerpt = self.source[left : self.column + SHOWN].replace("\t", " ")
        return [excerpt, " " * (self.column - 1 - left) + "^"]


def text_of(answer: object) -> str:
    """The text of an answer. A dict or a list, typed without quotes, reads as it would print."""
    if isinstance(answer, list | tuple) and all(isinstance(line, str) for line in answer):
        return "\n".join(answer)
    return str(answer) if isinstance(answer, str | int | list | tuple | Mapping) else ""


def lines_of(answer: object, problems: list[Unreadable]) -> list[Span]:
    """The lines that say something. Line 1 is the one after the opening quotes."""
    text = text_of(answer)
    if len(text) > MOST_CHARACTERS:
        why = f"this is over {MOST_CHARACTERS:,} characters long, and no sheet needs that many"
        problems.append(Unreadable(Span(1, "", 0, ""), why))
        return []
    lines = re.sub(r"\A[ \t]*\r?\n", "", plain(text)).splitlines()
    spans = (Span(n, line, 0, _without_comment(line)) for n, line in enumerate(lines, 1))
    return [span for span in spans if not _NO_CONTENT.fullmatch(span.text.lstrip())]


def _without_comment(line: str) -> str:
    """Spaces take the place of a threshold, so that what follows keeps its column."""
    work, *_ = re.split(r"#|//", line)
    return _THRESHOLD.sub(lambda found: " " * len(found[0]), work).rstrip()


def plain(text: str) -> str:
    """The text with subscripts, wide characters and odd spaces as their everyday twins."""
    if text.isascii():
        return text
    twins = ((c, unicodedata.normalize("NFKC", c)) for c in unicodedata.normalize("NFC", text))
    return "".join(
        twin if len(twin) == 1 else c
        for c, twin in twins
        if unicodedata.category(c) not in ("Cf", "Cs")
    )
