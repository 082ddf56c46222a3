"""A sheet as text, in the notation that the lesson teaches."""

from collections.abc import Iterable, Mapping, Sequence

from basketlab.byhand.problem import Nodes, Path
from basketlab.byhand.working import NO_COUNT, Entries, Row
from basketlab.paths import leaves_of, top_down

COLUMNS = ("pattern base", "conditional tree", "patterns")
EMPTY = "-"


def entry_text(items: Iterable[str], count: int = NO_COUNT) -> str:
    return " ".join(items) + (f":{count}" if count != NO_COUNT else "")


def entries_text(entries: Entries) -> str:
    return ", ".join(entry_text(*entry) for entry in entries) or EMPTY


def header_text(header: Mapping[str, int]) -> str:
    return entries_text([((item,), count) for item, count in header.items()])


def tree_text(tree: Nodes) -> str:
    return "\n".join(
        "  " * (len(path) - 1) + entry_text(path[-1:], tree[path]) for path in top_down(tree)
    )


def branches_text(tree: Nodes) -> str:
    def branch(leaf: Path) -> str:
        return " ".join(entry_text([item], tree[leaf[:end]]) for end, item in enumerate(leaf, 1))

    return "; ".join(map(branch, leaves_of(tree))) or EMPTY


def row_texts(row: Row) -> list[str]:
    return [entries_text(row.base), branches_text(row.tree), entries_text(row.patterns)]


def table_text(rows: Mapping[str, Row]) -> str:
    lines = [[item, *row_texts(row)] for item, row in rows.items()]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(" | ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def in_words(words: Sequence[str]) -> str:
    """T1, T4 and T8."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def baskets_that(labels: Sequence[str], verb: str) -> str:
    """The start of a sentence: "basket T8 goes", "baskets T1 and T8 go" or "no basket goes"."""
    singular = verb + ("es" if verb.endswith(("o", "ch")) else "s")
    if len(labels) > 1:
        return f"baskets {in_words(labels)} {verb}"
    return f"basket {labels[0]} {singular}" if labels else f"no basket {singular}"
