"""Lists of itemsets with counts: a pattern base, or patterns."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from basketlab.byhand.problem import Path
from basketlab.byhand.typed.lines import Unreadable
from basketlab.byhand.typed.scanning import Token
from basketlab.byhand.working import NO_COUNT, Entries

COUNTS = ("count", "each")


def read_base(tokens: Sequence[Token]) -> list[Entries]:
    """The ways to read a pattern base, the likeliest first.

    `(f:2, c:2)` is one path in Han, Pei and Yin's paper, and two paths in other notes. The same
    goes for `f:2 c:2`, which is most likely one path where commas part it from others.
    """
    plainly = _paths(tokens)
    joined = [entry for group in groups_of(tokens) for entry in _as_one_path(group)]
    readings = [plainly]
    if joined != plainly and _in_step(joined, plainly):
        readings.insert(0, joined)
    pieces = cut_at(tokens, ["comma", "stop"])
    spaced = [entry for piece in pieces for entry in _as_one_path(piece, parted=True)]
    if spaced not in readings and _in_step(spaced, plainly):
        readings.insert(0 if len(pieces) > 1 else len(readings), spaced)
    return readings


def _in_step(joined: Entries, plainly: Entries) -> bool:
    """Whether cutting at brackets left every path its count, as it does not in `{f, c}:2`."""
    return [i for path, _ in joined for i in path] == [i for path, _ in plainly for i in path]


def _as_one_path(group: list[Token], *, parted: bool = False) -> Entries:
    """A group with the same count on each item, as one path if something holds it together."""
    entries = [(items_in(run), end.number) for run, end in _runs(group) if end and items_in(run)]
    single = all(len(path) == 1 for path, _ in entries) and len({n for _, n in entries}) == 1
    bracketed = group[0].kind == "open" and group[0].span.text != "{"
    linked = sum(token.kind == "link" for token in group) == len(entries) - 1
    if single and (bracketed or linked or parted):
        return [(items_in(group), entries[0][1])]
    return entries


def _paths(tokens: Sequence[Token]) -> Entries:
    entries = []
    for run, end in _runs(tokens):
        for path in _itemsets(run, several=end is not None and end.kind == "each"):
            if end is None:
                first = next(token for token in run if token.kind == "item")
                raise Unreadable(first.span, "this path needs its count, after a colon")
            entries.append((path, end.number))
    return entries


def read_patterns(tokens: Sequence[Token]) -> Entries:
    """Patterns, with NO_COUNT where a count was left out."""
    entries: Entries = []
    for run, end in _runs(tokens):
        shared = end is None or end.kind == "each"
        itemsets = _itemsets(run, several=shared)
        count = end.number if end else NO_COUNT
        # In `c, fc:3` the count is that of fc alone, but `m, fm, cm: 3` gives one for all.
        others = count if shared or len(itemsets) > 2 else NO_COUNT
        entries += [(items, others) for items in itemsets[:-1]]
        entries += [(items, count) for items in itemsets[-1:]]
    return entries


def _runs(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], Token | None]]:
    """Each stretch of tokens up to a count, with that count. The last may have none."""
    run: list[Token] = []
    for token in tokens:
        if token.kind not in COUNTS:
            run.append(token)
            continue
        if not any(before.kind in ("item", "empty", "open", "link") for before in run):
            raise Unreadable(token.span, "this count has no item before it")
        yield run, token
        run = []
    yield run, None


def _itemsets(run: list[Token], several: bool) -> list[Path]:
    """The itemsets of a run. A comma may part two itemsets, or only two items of one."""
    itemsets = []
    for group in groups_of(run):
        items = items_in(group)
        parted = len(set(items)) < len(items) or (several and group[0].kind != "open")
        for piece in cut_at(group, ["comma"]) if parted else [group]:
            _refuse_repeats(piece)
            itemsets.append(items_in(piece))
    return itemsets


def _refuse_repeats(piece: list[Token]) -> None:
    seen = set()
    for token in piece:
        if token.kind == "item" and token.item in seen:
            raise Unreadable(token.span, f"{token.item} is here twice. Is a comma missing?")
        seen.add(token.item)


def groups_of(tokens: Sequence[Token]) -> list[list[Token]]:
    """The stretches between brackets and semicolons that hold an item, each with its opener."""
    groups: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind in ("open", "close", "stop"):
            groups.append([token] if token.kind == "open" else [])
        else:
            groups[-1].append(token)
    return [group for group in groups if items_in(group)]


def cut_at(tokens: Sequence[Token], kinds: Collection[str]) -> list[list[Token]]:
    pieces = groupby(tokens, key=lambda token: token.kind in kinds)
    return [piece for _, run in pieces if items_in(piece := list(run))]


def items_in(tokens: Sequence[Token]) -> Path:
    return tuple(token.item for token in tokens if token.kind == "item")
