"""Trees: the main one as an indented list, and a conditional one as its branches."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from basketlab.byhand.problem import Nodes, Path
from basketlab.byhand.typed.asides import without_numbering, without_remarks
from basketlab.byhand.typed.entries import COUNTS, cut_at, groups_of, items_in
from basketlab.byhand.typed.header import with_colon
from basketlab.byhand.typed.lines import Span, Unreadable, lines_of
from basketlab.byhand.typed.scanning import Scanner, Token
from basketlab.byhand.typed.titles import is_title
from basketlab.byhand.working import NO_COUNT

UNKNOWN = "?"  # the item of a node that cannot be read; what hangs from it still counts
MOST_NODES = 150
TAB = 4

_LINE_NUMBER = re.compile(r"^ ?\d+(?=[.)] )")  # 10. indents no further than 9.
_SLANTED = re.compile(r"[\s|_]*/[\s/|_\\]*")


class Step(NamedTuple):
    """A node as written, not yet hung in a tree."""

    item: str
    number: int
    span: Span

    @property
    def indent(self) -> int:
        before = self.span.line[: self.span.start]
        return len(_LINE_NUMBER.sub("0", before).expandtabs(TAB))


@dataclass
class TypedTree:
    """`repeated` lists the nodes that were written again beside a sibling with the same item."""

    nodes: Nodes = field(default_factory=dict)
    repeated: list[tuple[Path, int]] = field(default_factory=list)
    problems: list[Unreadable] = field(default_factory=list)
    on_line: dict[int, Path] = field(default_factory=dict)  # the last node of each line

    @property
    def blank(self) -> bool:
        return not self.nodes and not self.problems

    @property
    def merged(self) -> Nodes:
        """The tree with the counts of repeated nodes added together."""
        nodes = dict(self.nodes)
        for path, count in self.repeated:
            nodes[path] += count
        return nodes

    def add(self, path: Path, count: int, shared: bool = False) -> None:
        """A `shared` node leads on along a branch, and so may fairly have been written before."""
        if path in self.nodes and not (shared and self.nodes[path] == count):
            self.repeated.append((path, count))
        self.nodes.setdefault(path, count)


def read_tree(answer: object, scanner: Scanner) -> TypedTree:
    """Each node hangs from the nearest one before it that starts further to the left."""
    tree = TypedTree()
    above: list[tuple[int, Path]] = []
    for line in without_numbering(lines_of(answer, tree.problems), scanner):
        tokens = _line_tokens(without_remarks(line, scanner), scanner, tree.problems)
        if len(tree.nodes) + len(tree.repeated) + len(items_in(tokens)) > MOST_NODES:
            tree.problems.append(Unreadable(line, f"no tree here has over {MOST_NODES} nodes"))
            break
        if _is_nested(tokens):
            indent = _steps(tokens)[0].indent
            above = [(left, path) for left, path in above if left < indent]
            top = above[-1][1] if above else ()
            above += _add_nested(tree, tokens, top, _spaces_lead_down(tokens))
            continue
        for branch in cut_at(tokens, ["stop"]):
            steps = _steps(branch)
            if branch[0] != tokens[0]:  # after a semicolon, a branch starts from the root
                above.clear()
            for step in steps:
                while above and above[-1][0] >= step.indent:
                    above.pop()
                path = (*(above[-1][1] if above else ()), step.item)
                tree.add(path, step.number, shared=step is not steps[-1])
                above.append((step.indent, path))
                tree.on_line[line.number] = path
    return tree


def _line_tokens(line: Span, scanner: Scanner, problems: list[Unreadable]) -> list[Token]:
    if _SLANTED.fullmatch(line.text):
        why = "a tree drawn with slanted lines cannot be read. Put one node on each line, indented"
        problems.append(Unreadable(line.stripped(), why))
    if is_title(line, scanner):
        return []
    tokens = []
    try:
        for token in scanner.tokens(with_colon(line)):
            tokens.append(token)
    except Unreadable as problem:
        problems.append(problem)
        if not items_in(tokens) and re.search(r"\d", line.text):
            tokens.append(Token("item", line.part(problem.column - 1), UNKNOWN))
    return _without_brackets_at_links(tokens)


def _steps(tokens: Iterable[Token]) -> list[Step]:
    """The nodes of a branch. A count goes to each item since the last count, as in `fca:3`."""
    steps: list[Step] = []
    counted = 0
    for token in tokens:
        if token.kind == "item":
            steps.append(Step(token.item, NO_COUNT, token.span))
        elif token.kind in COUNTS:
            steps[counted:] = [step._replace(number=token.number) for step in steps[counted:]]
            counted = len(steps)
    return steps


def _without_brackets_at_links(tokens: Sequence[Token]) -> list[Token]:
    """`(a:2) -> (b:1)` as `(a:2 -> b:1)`."""
    kept: list[Token] = []
    for token in tokens:
        kept.append(token)
        if [last.kind for last in kept[-3:]] == ["close", "link", "open"]:
            kept[-3:] = [kept[-2]]
    return kept


def _is_nested(tokens: Sequence[Token]) -> bool:
    """Whether children follow their parent in brackets, as in `a:2(b:1)` or `a:2 -> (b:1)`."""
    start = next((n for n, token in enumerate(tokens) if token.kind == "item"), len(tokens))
    unlinked = [token for token in tokens[start:] if token.kind != "link"]
    return any(
        first.kind == "count" and second.kind == "open" and items_in(unlinked[number:])
        for number, (first, second) in enumerate(pairwise(unlinked), 1)
    )


def _spaces_lead_down(tokens: Sequence[Token]) -> bool:
    """Whether commas part the children in a bracket, which leaves spaces to join a branch."""
    depths = accumulate((token.kind == "open") - (token.kind == "close") for token in tokens)
    return any(d > 0 and t.kind in ("comma", "stop") for t, d in zip(tokens, depths, strict=True))


def _add_nested(
    tree: TypedTree, tokens: Sequence[Token], top: Path, spaces_lead_down: bool
) -> list[tuple[int, Path]]:
    """Hang the nodes from `top`, and return each with its indent. An arrow always leads down."""
    steps = _steps(tokens)
    paths: list[Path] = []
    parents, last, down = [top], top, False
    for token in tokens:
        if token.kind == "item":
            last = (*(last if down else parents[-1]), token.item)
            paths.append(last)
            down = spaces_lead_down
        elif token.kind == "link":
            down = True
        elif token.kind == "open":
            parents.append(last)
        elif token.kind == "close" and len(parents) > 1:
            last, down = parents.pop(), False
        elif token.kind in ("comma", "stop"):
            last, down = last if token.kind == "comma" else parents[-1], False
    for step, (path, following) in zip(steps, pairwise([*paths, ()]), strict=True):
        tree.add(path, step.number, shared=following[:-1] == path)
    return [(step.indent, path) for step, path in zip(steps, paths, strict=True)]


def read_branches(tokens: Sequence[Token]) -> list[Nodes]:
    """The ways to read a conditional tree, the likeliest first.

    Outside a branch's own brackets, `a:2, b:2` may be one branch or two, and so may `r:4(a:2 b:2)`.
    """
    if len(items_in(tokens)) > MOST_NODES:
        raise Unreadable(tokens[0].span, f"no tree here has over {MOST_NODES} nodes")
    tokens = _without_brackets_at_links(tokens)
    if _is_nested(tokens):
        likelier, other = TypedTree(), TypedTree()
        _add_nested(likelier, tokens, (), _spaces_lead_down(tokens))
        _add_nested(other, tokens, (), not _spaces_lead_down(tokens))
        return [likelier.merged, other.merged]
    from_roots = cut_at(_without_brackets_before_counts(tokens), ["empty"])
    groups = [group for part in from_roots for group in groups_of(part)]
    apart = [piece for group in groups for piece in cut_at(group, ["comma"])]
    if any(len(items_in(piece)) > 1 for piece in apart):
        return [_joined(apart)]
    bracketed = any(g[0].kind == "open" and g[0].span.text != "{" for g in groups)
    if len(groups) > 1 or (bracketed and tokens[0].kind != "empty"):  # not `root(a:2, b:2)`
        return [_joined(groups)]
    return [_joined(groups), _joined(apart)]


def _without_brackets_before_counts(tokens: Sequence[Token]) -> list[Token]:
    """`{f, c}:3` as `{f, c:3`, which keeps the count with its items."""
    return [
        token
        for token, following in pairwise([*tokens, *tokens[-1:]])
        if not (token.kind == "close" and following.kind == "count")
    ]


def _joined(branches: list[list[Token]]) -> Nodes:
    nodes: Nodes = {}
    for branch in branches:
        path: Path = ()
        for step in _steps(branch):
            # No path holds an item twice, so an item that comes again starts the next branch.
            path = (step.item,) if step.item in path else (*path, step.item)
            agreed = nodes.get(path, step.number) == step.number
            nodes[path] = step.number if agreed else NO_COUNT
    return nodes
