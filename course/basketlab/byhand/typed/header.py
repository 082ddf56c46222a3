"""A header table, on one line or as a table of its own."""

import re
from dataclasses import dataclass, field

from basketlab.byhand.typed.asides import DROPPED, without_numbering, without_remarks
from basketlab.byhand.typed.lines import Span, Unreadable, lines_of
from basketlab.byhand.typed.scanning import Scanner
from basketlab.byhand.typed.titles import TITLE_WORD, is_title
from basketlab.byhand.working import NO_COUNT

_LABEL = re.compile(
    r"\s*((the|my|sorted|frequent) )*(f[- _]?list|sorted|header( table)?|order|items?|L1?)"
    r"\s*[:=]\s*(?!\s|\d+\s*(,|$))",
    re.I,
)
_TWO_NUMBERS = re.compile(r"(\W*i?\d+)([\s|,–-]+|\s*(?:[-=]>|→)\s*)(\d+\W*)", re.I)
# An item and its count with a comma between, in brackets or on a line of their own.
_PAIR = re.compile(r"((?:^|[(\[{])[^,:=(\[{]+),(?=\s*\d+\s*(?:[)\]}]|$))")
_NEXT_NUMBER = r"(?<=[\d),;])\s+(?=\d+[.)]\s*\w)"  # as in `1. m:6 2. p:5`
# The = of a tie comes after a count, or has none after it.
_TIE = re.compile(r"((?<!>)[:=]\s*\d+\s*|\)\s*(?==\s*\d+\s*\())=|(?<![>=])=(?=\s*[^\s\d=>])")
_BETWEEN_ENTRIES = r"[,;≥⩾≧≻]|>=|[-=]*>"


@dataclass
class TypedHeader:
    """The items in the order written, with NO_COUNT where none was given.

    `unread` has the items whose count is one of the `problems`.
    """

    counts: dict[str, int] = field(default_factory=dict)
    repeated: list[str] = field(default_factory=list)
    problems: list[Unreadable] = field(default_factory=list)
    unread: dict[Unreadable, str] = field(default_factory=dict)

    @property
    def blank(self) -> bool:
        return not self.counts and not self.problems

    def add(self, item: str, count: int) -> None:
        if item in self.counts:
            self.repeated.append(item)
        self.counts.setdefault(item, count)


def read_header(answer: object, scanner: Scanner) -> TypedHeader:
    problems: list[Unreadable] = []
    lines = [_without_dropped(line, scanner) for line in lines_of(answer, problems)]
    lines = [line for line in lines if re.search(r"\w", line.text)]
    # The order may have a line of its own beside the counts, as in `F-list = f-c-a`.
    if labelled := [line for line in lines if _LABEL.match(line.text)]:
        order = _read_lines(labelled[-1:], scanner)
        header = _read_lines([line for line in lines if line != labelled[-1]], scanner)
        if order == TypedHeader(dict.fromkeys(header.counts, NO_COUNT)):
            header.counts = {item: header.counts[item] for item in order.counts}
            return header
    return TypedHeader(problems=problems) if problems else _read_lines(lines, scanner)


def _read_lines(lines: list[Span], scanner: Scanner) -> TypedHeader:
    header = TypedHeader()
    for piece in _from_two_rows(lines) or _pieces(lines, scanner):
        rest: Span | None = with_colon(piece)
        while rest:
            rest = _read_piece(rest, scanner, header)
    return header


def _without_dropped(line: Span, scanner: Scanner) -> Span:
    """The line without its remarks, `s:1 (dropped)`, `Dropped: s:1` or `s is dropped`."""
    line = without_remarks(line, scanner)
    entry = rf"(?<![\w:=])(?:{scanner.name.pattern})[\s:=(|]+\d+[\s)|–-]*"
    taken_back = rf"{entry}(?:[(\[]\s*{DROPPED}[^)\]]*.|{DROPPED}(?=[\s|]*(?:[,;]|$)))"
    whole_line = rf"^\s*{DROPPED}(?: items?)?\s*:.*|^[^\d:=]* (?:is|are) {DROPPED}[^:=]*$"
    for found in re.finditer(f"{taken_back}|{whole_line}", line.text, re.I):
        line = line.blanked(*found.span())
    return line


def _pieces(lines: list[Span], scanner: Scanner) -> list[Span]:
    """The entries apart, with & for the = of a tie."""
    parts = []
    for line in lines:
        if label := _LABEL.match(line.text):
            line = line.part(label.end())
        if not is_title(line, scanner):
            parts += line.split(_NEXT_NUMBER)
    pieces = []
    for part in without_numbering(parts, scanner):
        text = _TIE.sub(r"\1&", _PAIR.sub(r"\1:", with_colon(part).text))
        pieces += part._replace(text=text).split(_BETWEEN_ENTRIES)
    return pieces


def _read_piece(piece: Span, scanner: Scanner, header: TypedHeader) -> Span | None:
    """Read as far as is possible. What is returned starts at the next entry after that."""
    waiting: list[str] = []  # for a count, which `t = b:4` gives to both
    tied = False
    try:
        for token in scanner.tokens(piece):
            if token.kind == "item":
                header.add(token.item, NO_COUNT)
                waiting = [*waiting, token.item] if tied else [token.item]
            elif token.kind == "count":
                items = waiting or list(header.counts)[-1:]
                uncounted = [item for item in items if header.counts[item] == NO_COUNT]
                if not uncounted and not header.repeated:
                    raise Unreadable(token.span, "this count has no item before it")
                header.counts |= dict.fromkeys(uncounted, token.number)
                waiting = []
            tied = token.kind == "stop"
    except Unreadable as problem:
        header.problems.append(problem)
        if waiting:
            header.unread[problem] = waiting[-1]
        rest = piece.part(problem.column - piece.start)
        entry = re.search(rf"\s(?:{scanner.name.pattern})\s*[:=(]", rest.text, re.I)
        return rest.part(entry.start()) if entry else None
    return None


def _from_two_rows(lines: list[Span]) -> list[Span]:
    """The entries of a table that has the items in one row and their counts in the next."""
    gap = r"[|\t]" if any(re.search(r"[|\t]", line.text) for line in lines) else r" +"
    rows = [[cell.stripped() for cell in line.stripped("| \t").split(gap)] for line in lines]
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
