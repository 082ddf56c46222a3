"""Trees: the main one as an indented list, and a conditional one as its branches."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from basketlab.byhand.problem import Nodes, Path
from basketlab.byhand.typed.entries import COUNTS, cut_at, groups_of, items_in
from basketlab.byhand.typed.header import with_colon
from basketlab.byhand.typed.lines import Span, Unreadable, lines_of
from basketlab.byhand.typed.scanning import Scanner, Token
from basketlab.byhand.typed.titles import is_title
from basketlab.byhand.working import NO_COUNT

UNKNOWN = "?"  # the item of a node that cannot be read; what hangs from it still counts
MOST_NODES = 150
TAB = 4

_SLANTED = re.compile(r"[\s|_]*/[\s/|_\\]*")


class Step(NamedTuple):
    """A node as written, not yet hung in a tree."""

    item: str
    number: int
    span: Span

    @property
    def indent(self) -> int:
        return len(self.span.line[: self.span.start].expandtabs(TAB))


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
    for line in lines_of(answer, tree.problems):
        tokens = _line_tokens(line, scanner, tree.problems)
        if len(tree.nodes) + len(tree.repeated) + len(items_in(tokens)) > MOST_NODES:
            tree.problems.append(Unreadable(line, f"no tree here has over {MOST_NODES} nodes"))
            break
        if _is_nested(tokens):
            _add_nested(tree, tokens)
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
    return tokens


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


def _is_nested(tokens: Sequence[Token]) -> bool:
    """Whether children follow their parent in brackets, as in `a:2(b:1) b:1`."""
    start = next((n for n, token in enumerate(tokens) if token.kind == "item"), len(tokens))
    return any(
        first.kind == "count" and second.kind == "open" and items_in(tokens[number:])
        for number, (first, second) in enumerate(pairwise(tokens[start:]), start + 1)
    )


def _add_nested(tree: TypedTree, tokens: Sequence[Token]) -> None:
    parents: list[Path] = [()]
    last: Path = ()
    for token, following in pairwise([*tokens, tokens[-1]]):
        if token.kind == "item":
            last = (*parents[-1], token.item)
            tree.add(last, following.number)
        elif token.kind == "open":
            parents.append(last)
        elif token.kind == "close" and len(parents) > 1:
            parents.pop()
            last = parents[-1]


def read_branches(tokens: Sequence[Token]) -> list[Nodes]:
    """The ways to read a conditional tree, the likeliest first.

    Outside a branch's own brackets, `a:2, b:2` may be one branch or two.
    """
    if len(items_in(tokens)) > MOST_NODES:
        raise Unreadable(tokens[0].span, f"no tree here has over {MOST_NODES} nodes")
    if _is_nested(tokens):
        tree = TypedTree()
        _add_nested(tree, tokens)
        return [tree.merged]
    groups = groups_of(_without_brackets_before_counts(tokens))
    apart = [piece for group in groups for piece in cut_at(group, ["comma"])]
    if any(len(items_in(piece)) > 1 for piece in apart):
        return [_joined(apart)]
    if len(groups) > 1 or any(g[0].kind == "open" and g[0].span.text != "{" for g in groups):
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
