"""A header table, on one line or as a table of its own."""

import re
from dataclasses import dataclass, field

from basketlab.byhand.typed.lines import Span, Unreadable, lines_of
from basketlab.byhand.typed.scanning import Scanner
from basketlab.byhand.typed.titles import TITLE_WORD, is_title
from basketlab.byhand.working import NO_COUNT

_LABEL = re.compile(
    r"\s*((the|my|sorted|frequent) )*(f[- _]?list|header( table)?|order|items?|L1?)"
    r"\s*[:=]\s*(?!\s|\d+\s*(,|$))",
    re.I,
)
_TWO_NUMBERS = re.compile(r"(\W*i?\d+)([\s|,–-]+)(\d+\W*)", re.I)
# An item and its count with a comma between, in brackets or on a line of their own.
_PAIR = re.compile(r"((?:^|[(\[{])[^,:=(\[{]+),(?=\s*\d+\s*(?:[)\]}]|$))")


@dataclass
class TypedHeader:
    """The items in the order written, with NO_COUNT where none was given."""

    counts: dict[str, int] = field(default_factory=dict)
    repeated: list[str] = field(default_factory=list)
    problems: list[Unreadable] = field(default_factory=list)

    @property
    def blank(self) -> bool:
        return not self.counts and not self.problems

    def add(self, item: str, count: int) -> None:
        if item in self.counts:
            self.repeated.append(item)
        self.counts.setdefault(item, count)


def read_header(answer: object, scanner: Scanner) -> TypedHeader:
    header = TypedHeader()
    lines = [line for line in lines_of(answer, header.problems) if re.search(r"\w", line.text)]
    for piece in _from_two_rows(lines) or _pieces(lines, scanner):
        try:
            _read_piece(with_colon(piece), scanner, header)
        except Unreadable as problem:
            header.problems.append(problem)
    return header


def _pieces(lines: list[Span], scanner: Scanner) -> list[Span]:
    """The entries apart, so that one which cannot be read takes no other with it."""
    pieces = []
    for line in lines:
        if label := _LABEL.match(line.text):
            line = line.part(label.end())
        if not is_title(line, scanner):
            line = line._replace(text=_PAIR.sub(r"\1:", line.text))
            pieces += line.split(r"[,;]")
    return pieces


def _read_piece(piece: Span, scanner: Scanner, header: TypedHeader) -> None:
    for token in scanner.tokens(piece):
        last = next(reversed(header.counts), None)
        if token.kind == "item":
            header.add(token.item, NO_COUNT)
        elif token.kind == "count" and last and header.counts[last] == NO_COUNT:
            header.counts[last] = token.number
        elif token.kind == "count" and not header.repeated:
            raise Unreadable(token.span, "this count has no item before it")


def _from_two_rows(lines: list[Span]) -> list[Span]:
    """The entries of a table that has the items in one row and their counts in the next."""
    rows = [[cell.stripped() for cell in line.stripped("| \t").split(r"[|\t]")] for line in lines]
    rows = [row[1:] if TITLE_WORD.search(row[0].text) else row for row in rows]
    if len(rows) != 2 or not len(rows[0]) == len(rows[1]) > 2:
        return []
    if not all(cell.text.isdecimal() for cell in rows[1]):
        return []
    return [item._replace(text=f"{item.text}:{n.text}") for item, n in zip(*rows, strict=True)]


def with_colon(span: Span) -> Span:
    """`4 2` or `(4, 2)` as `4:2`, where one item and its count are expected. No column moves."""
    if found := _TWO_NUMBERS.fullmatch(span.text):
        return span._replace(text=found[1] + ":".ljust(len(found[2])) + found[3])
    return span
