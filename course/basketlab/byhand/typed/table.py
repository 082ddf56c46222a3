"""The table: a row for each item, with its pattern base, conditional tree and patterns."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from basketlab.byhand.problem import Nodes
from basketlab.byhand.typed.asides import cell_without_remarks, without_numbering, without_remarks
from basketlab.byhand.typed.entries import items_in, read_base, read_patterns
from basketlab.byhand.typed.lines import Span, Unreadable, lines_of
from basketlab.byhand.typed.scanning import Scanner, Token
from basketlab.byhand.typed.titles import is_title
from basketlab.byhand.typed.trees import read_branches
from basketlab.byhand.working import Entries

Value = TypeVar("Value")

WIDTH = 4
LACKS_A_CELL = (
    "this row has only two cells after its item, where it needs base | conditional tree | patterns"
)
_BAR = r"(?<!\\)[|│┃║¦]"
_LABEL = re.compile(
    r"[\s*•-]*(?:(?:conditional|cond\.?|frequent|pattern|FP)[ -])*(base|tree|pattern)s?\s*[:=]",
    re.I,
)
_LABELS = ("base", "tree", "pattern")
_RULE = re.compile(r"[\s|:+=\u2500-\u257f–—-]*")


@dataclass(frozen=True)
class Cell(Generic[Value]):
    """What was typed, with each way to read it. There is none if there is a `problem`."""

    text: str
    readings: list[Value]
    problem: Unreadable | None = None

    @property
    def likeliest(self) -> Value | None:
        return next(iter(self.readings), None)


class TypedRow(NamedTuple):
    base: Cell[Entries]
    tree: Cell[Nodes]
    patterns: Cell[Entries]

    @property
    def cells(self) -> list[Cell[Any]]:
        return [self.base, self.tree, self.patterns]


@dataclass
class TypedTable:
    """`strays` are the lines that belong to no row. A cell keeps its own problem."""

    rows: dict[str, TypedRow] = field(default_factory=dict)
    strays: list[Unreadable] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)

    @property
    def blank(self) -> bool:
        return not self.rows and not self.strays

    @property
    def problems(self) -> list[Unreadable]:
        in_cells = [
            cell.problem for row in self.rows.values() for cell in row.cells if cell.problem
        ]
        return sorted([*self.strays, *in_cells], key=lambda problem: problem.line)


def read_table(answer: object, scanner: Scanner) -> TypedTable:
    table = TypedTable()
    rows: dict[str, list[list[Span]]] = {}
    current: list[list[Span]] = []
    lines = lines_of(answer, table.strays)
    lines = [line for line in lines if not (_RULE.fullmatch(line.text) or is_title(line, scanner))]
    lines = [line for line in lines if without_remarks(line, scanner).text.strip()]
    lines = without_numbering(lines, scanner)
    framed = all(re.match(rf"\s*{_BAR}", line.text) for line in lines)
    wrapped_at = None
    for line in lines:
        try:
            cells = _labelled(_cells(line, framed), line, scanner)
            if wrapped_at and wrapped_at + len(cells) <= WIDTH and ":" in cells[0].text:
                cells = [line.part(0, 0)] * wrapped_at + cells
            wrapped_at = _wrapped_at(line, len(cells), framed)
            first, *cells = cells
            if first.text or not current:  # a row without an item carries on the one above
                item = _item(first, scanner)
                current = [[], [], []]
                if rows.setdefault(item, current) is not current:
                    table.repeated.append(item)
            for spans, cell in zip(current, cells, strict=False):
                spans.append(cell)
        except Unreadable as problem:
            table.strays.append(problem)
            current = [[], [], []]
    table.rows = {item: _row(item, columns, scanner) for item, columns in rows.items()}
    return table


def _row(item: str, columns: list[list[Span]], scanner: Scanner) -> TypedRow:
    def as_patterns(spans: list[Span]) -> Cell[Entries]:
        return _read(spans, scanner, lambda tokens: [read_patterns(tokens)])

    base, tree, patterns = columns
    tree = [_without_suffix(span) for span in tree]
    row = TypedRow(
        _read(base, scanner, read_base), _read(tree, scanner, read_branches), as_patterns(patterns)
    )
    if row.patterns.text:
        return row
    # Each pattern holds the row's item and no tree does, which shows that a cell or bar is missing.
    if moved := [entry for entry in as_patterns(tree).likeliest or [] if item in entry[0]]:
        skipped: Cell[Nodes] = Cell("", [], Unreadable(tree[0], LACKS_A_CELL))
        return TypedRow(row.base, skipped, Cell(row.tree.text, [moved]))
    return row


def _wrapped_at(line: Span, n_cells: int, framed: bool) -> int | None:
    """The column in which the next line may go on, if this one breaks off."""
    ending = line.text.rstrip()[-1:]
    if ending in (",", ";"):
        return n_cells - 1
    return n_cells if re.fullmatch(_BAR, ending) and not framed else None


def _cells(line: Span, framed: bool) -> list[Span]:
    """A line's cells, parted by bars, or else by tabs, or else by wide gaps."""
    if re.search(_BAR, line.text):
        cells = [cell.stripped() for cell in line.split(_BAR)]
        if not cells[0].text and (framed or len(cells) > WIDTH):
            del cells[0]
    else:
        cells = [cell.stripped() for cell in line.split("\t")]
        if len(cells) != WIDTH:
            cells = line.stripped().split(r"\s*\t\s*" if "\t" in line.text.strip() else r"\s{2,}")
    if len(cells) > 1 and not cells[-1].text:
        del cells[-1]
    if len(cells) >= WIDTH and _is_suffix(cells[2], cells[3], cells[0]):
        del cells[3]
    if len(cells) > WIDTH:  # they spoil the last cell, and no other
        cells[WIDTH - 1 :] = [line.part(cells[WIDTH - 1].start)]
    return cells


def _labelled(cells: list[Span], line: Span, scanner: Scanner) -> list[Span]:
    """The cells of a line with labels: `p: ... | ... | ...`, or `tree: ...` below its item."""
    if label := _label(line, scanner):
        skipped = [line.part(0, 0)] * (1 + _LABELS.index(label[1].lower()))
        cells = [*skipped, *cells]
    name, colon, _ = cells[0].text.partition(": ")
    if colon and len(cells) == WIDTH - 1 and scanner.name.fullmatch(name):
        cells[:1] = [cells[0].part(0, len(name)), cells[0].part(len(name) + 1).stripped()]
    return [c.part(label.end()) if (label := _label(c, scanner)) else c for c in cells]


def _label(span: Span, scanner: Scanner) -> re.Match[str] | None:
    label = _LABEL.match(span.text)
    return label if label and label[1].lower() not in scanner.words else None


def _is_suffix(tree: Span, following: Span, item: Span) -> bool:
    """Whether a bar is that of the textbook's `{(c:3)}|p`, and not the end of a cell."""
    rest = following.line[following.start + len(following.text) :].strip(" |")
    touching = following.start == tree.start + len(tree.text) + 1
    closed = tree.text.endswith(("}", ")", ">", "⟩"))
    return following.text.lower() == item.text.lower() and bool(rest or (touching and closed))


def _without_suffix(span: Span) -> Span:
    """The cell without the `\\|p` that stands for that bar in a Markdown table."""
    return span.split(r"\\\|")[0]


def _item(cell: Span, scanner: Scanner) -> str:
    items = items_in(scanner.scan(without_remarks(cell, scanner).stripped(": ")))
    if len(items) != 1:
        raise Unreadable(cell, "a row starts with one item, then has its three cells between bars")
    return items[0]


def _read(
    spans: list[Span], scanner: Scanner, reader: Callable[[Sequence[Token]], list[Value]]
) -> Cell[Value]:
    spans = [span for span in spans if span.text]
    text = " ".join(span.text for span in spans)
    try:
        tokens: list[Token] = []
        for span in spans:
            if bar := re.search(_BAR, span.text):
                raise Unreadable(span.part(bar.start()), "this row has more than four cells")
            cleared = without_remarks if tokens else cell_without_remarks
            tokens += scanner.scan(cleared(span, scanner))
            if tokens and tokens[-1].kind == "count":
                tokens.append(Token("stop", span))
        return Cell(text, reader(tokens))
    except Unreadable as problem:
        return Cell(text, [], problem)
