"""Comparisons for the FP-tree exercises. A tree is judged under the learner's own valid order."""

from collections import Counter
from itertools import pairwise
from typing import Any

from basketlab import truth
from basketlab.judging import forms
from basketlab.judging.comparison import RIGHT, Arguments, Comparison, Verdict
from basketlab.judging.values import SameCounts, SameItems, SameMembers, differences
from basketlab.judging.wiring import Shape, read_header, shape_of
from basketlab.notation import arrows, as_python, listed, path_to
from basketlab.structures import Item, Node, Tree
from basketlab.truth import Path

# A tree that is written on one line is cut to this many characters and levels.
LONGEST_SHOWN, DEEPEST_SHOWN = 300, 11


class SameHeader(Comparison):
    """The right items and counts by falling count, with ties in any order."""

    def read(self, result: Any) -> dict[Item, int]:
        return read_header(result)

    def compare(self, arguments: Arguments, expected: Any, got: Any) -> Verdict:
        verdict = differences(expected, got, str)
        rises = [(a, b) for a, b in pairwise(got) if got[a] < got[b]]
        if verdict is RIGHT and rises:
            a, b = rises[0]
            return Verdict(0, [f"out of order: {a} ({got[a]}) stands before {b} ({got[b]})"])
        return verdict

    def essence(self, arguments: Arguments, got: dict[Item, int]) -> Any:
        return got, list(got.values())

    def show(self, result: dict[Item, int]) -> str:
        return listed((f"{item}:{count}" for item, count in result.items()), 12)


class SameTree(Comparison):
    """The one right tree, where the header was given. Chains of links may run in any order."""

    def read(self, result: Any) -> Shape:
        return shape_of(result)

    def header_verdict(self, expected: Shape, got: Shape) -> Verdict:
        return differences(expected.header, got.header, str)

    def right_shape(self, arguments: Arguments, expected: Shape, got: Shape) -> Shape:
        return expected

    def compare(self, arguments: Arguments, expected: Shape, got: Shape) -> Verdict:
        header = self.header_verdict(expected, got)
        if header is not RIGHT:
            return Verdict(0, ["In the header:", *header.details])
        nodes = differences(
            self.right_shape(arguments, expected, got).prefixes, got.prefixes, arrows
        )
        lines = [*nodes.details, *got.faults.values()]
        return Verdict(0, lines) if lines else RIGHT

    def essence(self, arguments: Arguments, got: Shape) -> Any:
        return got.header, got.prefixes, got.faults

    def sides(self, arguments: Arguments, expected: Shape, got: Shape) -> list[str]:
        return super().sides(arguments, self.right_shape(arguments, expected, got), got)

    def show(self, result: Shape) -> str:
        return _nested(result.prefixes, ())[:LONGEST_SHOWN] or "only a root"

    def picture(self, arguments: Arguments, expected: Shape, got: Shape) -> str:
        from basketlab.pictures import tree_difference

        right = self.right_shape(arguments, expected, got)
        return tree_difference(right.tree, got.tree).html


def _nested(prefixes: dict[Path, int], above: Path) -> str:
    """A tree on one line, as in a:2(b:1) b:1."""
    children = [path for path in prefixes if path[:-1] == above and len(path) <= DEEPEST_SHOWN]
    below = {path: _nested(prefixes, path) for path in children}
    return " ".join(f"{p[-1]}:{prefixes[p]}" + (b and f"({b})") for p, b in below.items())


class TreeOfBase(SameTree):
    """The tree of a pattern base, whose header may stand in any order."""

    def weighted(self, arguments: Arguments) -> truth.Weighted:
        return list(arguments[0])

    def right_shape(self, arguments: Arguments, expected: Shape, got: Shape) -> Shape:
        header = got.header if self.header_verdict(expected, got) is RIGHT else expected.header
        prefixes = dict(truth.prefix_counts(self.weighted(arguments), header))
        return Shape(truth.as_tree(header, prefixes), header, prefixes)

    def essence(self, arguments: Arguments, got: Shape) -> Any:
        totals: Counter[Item] = Counter()
        for path, count in got.prefixes.items():
            totals[path[-1]] += count
        return got.header, totals, set(got.faults)


class TreeOfBaskets(TreeOfBase):
    """The tree of some baskets, whose header stands by falling count."""

    def weighted(self, arguments: Arguments) -> truth.Weighted:
        return truth.once_each(arguments[0])

    def header_verdict(self, expected: Shape, got: Shape) -> Verdict:
        return SameHeader().compare((), expected.header, got.header)

    def essence(self, arguments: Arguments, got: Shape) -> Any:
        return list(got.header.values()), super().essence(arguments, got)


class _FromTree(Comparison):
    """Draws the tree that the function was given."""

    def picture(self, arguments: Arguments, expected: Any, got: Any) -> str:
        from basketlab.pictures import tree_picture

        given = arguments[0]
        return tree_picture(given, title="The tree").html if isinstance(given, Tree) else ""


class SameNodes(_FromTree, SameMembers):
    """Nodes in any order, each known by its place in the tree."""

    wanted = "a list of nodes"

    def member(self, value: Any) -> Path:
        return forms.read_items(path_to(forms.expect(value, Node, "a Node")))

    def name(self, member: Path) -> str:
        return arrows(member)


class SameBase(_FromTree, SameMembers):
    """Prefix paths with their counts in any order. An empty prefix may be there or not."""

    wanted = "a list of (prefix, count) pairs"

    def member(self, value: Any) -> tuple[Path, float]:
        prefix, count = forms.read_row(value, 2, "a (prefix, count) pair")
        return forms.read_items(prefix), forms.read_number(count)

    def read(self, result: Any) -> Counter[Any]:
        return Counter(pair for pair in super().read(result).elements() if pair[0])

    def name(self, member: tuple[Path, float]) -> str:
        return f"{' '.join(map(str, member[0]))}:{member[1]}"


class CountsFromTree(_FromTree, SameCounts):
    """Counts that are read off a tree."""


class PathAbove(SameItems):
    """The items above a node."""

    def read(self, result: Any) -> tuple[Item, ...]:
        """The root's None is a wrong item in a path, not a wrong form."""
        items = forms.expect(result, (list, tuple), "a tuple of items")
        return tuple(item if item is None else forms.read_item(item) for item in items)

    def evidence(self, *arguments: Any) -> list[str]:
        return [f"The node is the last one of {arrows(path_to(arguments[0]))}."]

    def show(self, result: tuple[Item, ...]) -> str:
        return as_python(result[:20])
