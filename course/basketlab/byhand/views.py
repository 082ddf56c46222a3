"""A sheet drawn as it was understood, with or without the examiner's marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from basketlab.byhand.marking.marks import Marks, Place
from basketlab.byhand.problem import Nodes, Path, Problem, by_name
from basketlab.byhand.typed.header import TypedHeader
from basketlab.byhand.typed.lines import Unreadable
from basketlab.byhand.typed.table import TypedRow, TypedTable
from basketlab.byhand.typed.trees import TypedTree
from basketlab.byhand.working import NO_COUNT, Entries, Row
from basketlab.byhand.writing import COLUMNS
from basketlab.pictures import Picture, tree_picture
from basketlab.pictures.scene import GROWTH_HEADINGS, Html, branches_view, chips, joined, table
from basketlab.pictures.theme import BLUE, GREEN, RED
from basketlab.truth import as_tree, item_totals

MOST_NOTES = 6
MOST_PROBLEMS = 4
LONGEST_CELL = 200  # characters shown of one that cannot be read
KEY = (
    f'<div><b style="color:{BLUE}">(✓)</b> follows from a slip that you made earlier, and so '
    "earns its share.</div>"
)


@dataclass(frozen=True, repr=False)
class Shown:
    """Something for a notebook to display, with plain text for anywhere else."""

    html: str
    text: str

    def _repr_html_(self) -> str:
        return f'<div class="tex2jax_ignore mathjax_ignore">{self.html}</div>'

    def __repr__(self) -> str:
        return self.text


def baskets_table(problem: Problem) -> Html:
    """The baskets as an exam paper gives them: unsorted, and with nothing counted."""
    return table(["Basket", "Items"], [[label, chips(row)] for label, row in problem.rows.items()])


def _numbers(marks: Marks | None) -> dict[Place, int]:
    """The number of the first note on each place."""
    faults = enumerate(marks.faults if marks else (), 1)
    return {fault.place: number for number, fault in reversed(list(faults))}


def _pointer(number: int, marks: Marks) -> str:
    """In words, because a bare number beside a count reads as its correction."""
    verdict = "✗ not read" if marks.faults[number - 1].problem else "✗ wrong"
    return f"{verdict}: see note {number}" if number <= MOST_NOTES else verdict


def _signed(content: str, sign: str, colour: str) -> Html:
    mark = f'<b style="color:{colour};white-space:nowrap">&nbsp;{sign}</b>'
    return Html(f"<div>{content}{mark}</div>")


def _marked(content: Html, place: Place, marks: Marks | None) -> Html:
    if marks is None:
        return content
    if number := _numbers(marks).get(place):
        box = f"border:2px solid {RED};border-radius:6px;padding:1px 5px"
        small = f"color:{RED};font-size:85%;white-space:nowrap"
        pointer = f'<div style="{small}">{_pointer(number, marks)}</div>'
        return Html(f'<div style="{box}">{content}{pointer}</div>')
    if place in marks.followed:
        return _signed(content, "(✓)", BLUE)
    return _signed(content, "✓", GREEN)


def header_view(header: TypedHeader, marks: Marks | None = None) -> Html:
    rows = [
        [chips([item]), _marked(Html("?" if count == NO_COUNT else count), (item,), marks)]
        for item, count in header.counts.items()
    ]
    return table(["Item", "Count"], rows) if rows else Html()


def _totals(nodes: Nodes) -> dict[str, int]:
    return item_totals((path[-1:], count) for path, count in nodes.items())


def nodes_picture(
    nodes: Nodes,
    order: Sequence[str],
    title: str = "",
    notes: Mapping[Path, str] | None = None,
) -> Picture:
    """A tree beside a header that is added up from its own nodes, and so gives nothing away."""
    totals = _totals(nodes)
    present = dict.fromkeys(path[-1] for path in nodes)
    header = {item: totals[item] for item in (*order, *present) if item in present}
    counts: dict[Path, Any] = {path: count or "?" for path, count in nodes.items()}
    return tree_picture(as_tree(header, counts), notes, title)


def tree_view(tree: TypedTree, marks: Marks | None = None) -> Html:
    """The learner's tree, with the first wrong node marked. Its rows keep to its own paths."""
    notes = {path: "written twice, and drawn as one" for path, _ in tree.repeated}
    if marks and marks.faults:
        notes = {marks.faults[0].place: f"{_pointer(1, marks)} above"}
    if not tree.nodes:
        return Html()
    return Html(nodes_picture(tree.merged, _rows(tree.nodes), notes=notes).html)


def _rows(nodes: Nodes) -> list[str]:
    """The items in an order in which no node stands above its parent, if there is one."""
    totals = _totals(nodes)
    above = {(other, path[-1]) for path in nodes for other in path[:-1]}
    left = sorted({path[-1] for path in nodes}, key=lambda item: (-totals[item], by_name(item)))
    order: list[str] = []
    while left:
        free = (item for item in left if not any((other, item) in above for other in left))
        order.append(next(free, left[0]))
        left.remove(order[-1])
    return order


def entries_view(entries: Entries, zeros: bool = False) -> Html:
    """With `zeros` a count of 0 is shown, and does not stand for one that was left out."""
    each = (chips(items, count if count or zeros else None) for items, count in entries)
    # Each comma stays on the line of the entry before it.
    start = '<span style="white-space:nowrap">'
    return Html(start + joined(each, f",</span>&ensp; {start}") + "</span>")


def row_view(row: Row) -> list[Html]:
    return [entries_view(row.base), branches_view(row.tree), entries_view(row.patterns)]


def _typed_row_view(row: TypedRow) -> list[Html]:
    read = Row(row.base.likeliest or [], row.tree.likeliest or {}, row.patterns.likeliest or [])
    return [
        Html(f"<code>{escape(cell.text[:LONGEST_CELL])}</code>") if cell.problem else view
        for cell, view in zip(row.cells, row_view(read), strict=True)
    ]


def table_view(typed: TypedTable, marks: Marks | None = None) -> Html:
    rows = []
    for item, row in typed.rows.items():
        name, cells = chips([item]), _typed_row_view(row)
        if (item,) in _numbers(marks):
            rows.append([_marked(name, (item,), marks), *cells])
        else:
            places = ((item, column) for column in COLUMNS)
            rows.append(
                [name, *(_marked(*pair, marks) for pair in zip(cells, places, strict=True))]
            )
    key = KEY if marks and any(marks.followed) else ""
    return Html(f"<div>{table(GROWTH_HEADINGS, rows)}</div>{key}") if rows else Html()


def problems_view(problems: Sequence[Unreadable]) -> Html:
    """The first few places that could not be read, each with a caret under it."""
    text = "\n".join(line for p in problems[:MOST_PROBLEMS] for line in (str(p), *p.pointer))
    style = f"border-left:4px solid {RED};padding:.3em .8em;white-space:pre-wrap;background:none"
    return Html(f'<pre style="{style}">{escape(text)}</pre>' if problems else "")
