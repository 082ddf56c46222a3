"""A caption above pictures and tables: what an explorer or a worked solution shows at a time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from basketlab.paths import leaves_of
from basketlab.pictures.picture import Picture
from basketlab.pictures.theme import GREY, ON_ITEM, colour_of
from basketlab.structures import Item
from basketlab.truth import Path

GROWTH_HEADINGS = ("Item", "Conditional pattern base", "Conditional FP-tree", "Frequent patterns")

# Greys and tints are translucent, so that they suit a light page and a dark one.
_RULE = "1px solid rgba(128,128,128,0.35)"
_TINT = "rgba(60,140,255,0.16)"


class Html(str):
    """Markup of ours. Any other string is text, and is escaped."""


def as_html(part: str | Picture) -> str:
    if isinstance(part, Picture):
        return "".join(piece.html for piece in part.parts or [part])  # so that each wraps alone
    return part if isinstance(part, Html) else escape(part)


@dataclass(frozen=True, repr=False)
class Scene:
    heading: str
    caption: str = ""
    parts: Sequence[Picture | Html] = ()

    def _repr_html_(self) -> str:
        # The caption's least height keeps the picture still from one step to the next.
        height = "min-height:3.3em;" if self.parts and self.caption else ""
        return (
            '<div class="basketlab-scene tex2jax_ignore mathjax_ignore">'
            f'<div style="{height}max-width:62em;line-height:1.5">'
            f"<b>{escape(self.heading)}</b> {escape(self.caption)}</div>"
            f"{''.join(map(as_html, self.parts))}</div>"
        )

    def __repr__(self) -> str:
        pictures = [part.alt for part in self.parts if isinstance(part, Picture)]
        return "\n".join([f"{self.heading} {self.caption}".strip(), *pictures])


Step = Callable[[], Scene]


def chips(items: Iterable[Item], count: int | None = None, struck: Iterable[Item] = ()) -> Html:
    """Items in their colours, perhaps with a count. Those that are struck are crossed out."""
    dropped = set(struck)
    spans = (
        f'<s style="color:{GREY};padding:0 4px">{escape(str(item))}</s>'
        if item in dropped
        else f'<span style="background-color:{colour_of(item)};color:{ON_ITEM};'
        f'border-radius:9px;padding:1px 6px">{escape(str(item))}</span>'
        for item in items
    )
    ending = "" if count is None else f"&thinsp;:{count}"
    return Html(f'<span style="display:inline-block">{" ".join(spans) or "∅"}{ending}</span>')


def joined(parts: Iterable[str], between: str = ", ") -> Html:
    return Html(between.join(map(as_html, parts)) or "empty")


def branches_view(tree: Mapping[Path, int]) -> Html:
    """A small tree as a line for each branch. A count of 0 stands for one that is not known."""
    branches = (
        joined((chips([item], tree[leaf[:end]] or None) for end, item in enumerate(leaf, 1)), " – ")
        for leaf in leaves_of(tree)
    )
    # A branch that wrapped would read as two.
    return Html(f'<span style="white-space:nowrap">{joined(branches, "<br>")}</span>')


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], lit: int | None = None) -> Html:
    """A table that stands beside pictures. `lit` is the number of the row to mark."""

    def line(cells: Sequence[str], tag: str, marked: bool = False) -> str:
        style = f"text-align:left;padding:4px 9px;line-height:1.8;border-bottom:{_RULE}"
        first, *rest = map(as_html, cells)
        texts = [f"▸&nbsp;{first}" if marked else first, *rest]
        inner = "".join(f'<{tag} style="{style}">{text}</{tag}>' for text in texts)
        return f'<tr style="background-color:{_TINT if marked else "transparent"}">{inner}</tr>'

    body = "".join(line(row, "td", number == lit) for number, row in enumerate(rows))
    return Html(
        '<div style="display:inline-block;vertical-align:top;margin:8px">'
        '<table style="border-collapse:collapse;table-layout:auto;font-size:13px;margin:0">'
        f"<thead>{line(headings, 'th')}</thead><tbody>{body}</tbody></table></div>"
    )


def below(part: Picture | Html) -> Html:
    """The part on a line of its own."""
    return Html(f"<div>{as_html(part)}</div>")


def stacked(*parts: Picture | Html) -> Html:
    """The parts in one column, which stands beside others."""
    inner = "".join(map(below, parts))
    return Html(f'<div style="display:inline-block;vertical-align:top">{inner}</div>')
