"""The tree: a share for each node, judged by the baskets or by the learner's own header."""

from collections.abc import Iterator

from basketlab.byhand.marking import reasons
from basketlab.byhand.marking.header import following_header, worth_of
from basketlab.byhand.marking.marks import Fault, Marks, unreadable
from basketlab.byhand.problem import Nodes, Path, Problem
from basketlab.byhand.typed.trees import TypedTree
from basketlab.paths import top_down


def mark_tree(problem: Problem, tree: TypedTree, header: Marks, counts: dict[str, int]) -> Marks:
    """`counts` are those in the learner's header, and `header` is its marks."""
    by_header = _under(problem, tree, problem.valid_order(header.order))
    by_itself = _under(problem, tree, problem.valid_order(header.order, tree.nodes))
    if header.share == 1:
        by_itself.charge(Fault((), reasons.OTHER_TIE_ORDER.format("tree", "header")))
    tried = [by_header, by_itself]
    if not problem.is_valid(header.order) and (worth := worth_of(problem, header.order)):
        tried.append(following_header(_under(problem, tree, header.order), worth))
    for misread in _misreadings(problem, counts):
        if (marks := _under(misread, tree, header.order)).share == 1:
            tried.append(following_header(marks, worth_of(problem, header.order)))
    return max(tried, key=lambda marks: marks.share)


def _misreadings(problem: Problem, counts: dict[str, int]) -> Iterator[Problem]:
    """The tables with one item overlooked in a basket, or read into one, that have these counts."""
    wrong = [item for item in counts if counts[item] != problem.counts.get(item)]
    if len(wrong) == 1:
        for label, row in problem.rows.items():
            other = Problem(problem.rows | {label: set(row) ^ set(wrong)}, problem.min_count)
            if other.frequent == counts:
                yield other


def _under(problem: Problem, tree: TypedTree, order: list[str]) -> Marks:
    wanted = problem.tree(order)
    unmet = {path: wanted[path] for path in top_down(wanted) if path not in tree.nodes}
    marks = Marks(0, max(len(wanted), len(tree.nodes) + len(tree.repeated)), order)
    marks.faults += [unreadable(p, tree.on_line.get(p.line, ())) for p in tree.problems]
    marks.faults += [Fault(path, reasons.repeated_node(path)) for path, _ in tree.repeated]
    faulted = {fault.place for fault in marks.faults}
    for path in top_down(tree.nodes):
        count = tree.nodes[path]
        if wanted.get(path) == count:
            marks.earned += 1
        elif path not in wanted and (twin := _carried_along(path, count, wanted, unmet)):
            del unmet[twin]
            marks.earned += 1
        elif path in faulted:
            continue
        elif path in wanted:
            marks.faults.append(Fault(path, reasons.node_count(problem, order, path, count)))
        else:
            marks.faults.append(Fault(path, reasons.stray_node(problem, order, path, unmet)))
    for path in unmet:
        # What seems to be missing may be in what could not be read.
        if not tree.problems and (not path[:-1] or path[:-1] in tree.nodes):
            marks.faults.append(Fault(path[:-1], reasons.missing_node(problem, order, path)))
    return marks


def _carried_along(path: Path, count: int, wanted: Nodes, unmet: Nodes) -> Path:
    """The node that this one would be, had a node above it not been misplaced or misnamed."""
    if len(path) < 2 or path[:-1] in wanted:
        return ()
    for other, other_count in unmet.items():
        if (other[-1], other_count) == (path[-1], count) and _one_slip_apart(path, other):
            return other
    return ()


def _one_slip_apart(path: Path, other: Path) -> bool:
    """Whether they part at one place: by an item that differs, or by items that one leaves out."""
    while path and other and path[0] == other[0]:
        path, other = path[1:], other[1:]
    short, long = sorted((path, other), key=len)
    return short[1:] == long[1:] or (bool(short) and long[-len(short) :] == short)


def is_substantial(tree: Nodes, wanted: Nodes) -> bool:
    """Whether a tree is a real try at the wanted one, so that work which follows from it counts.

    A stump, a flat list or a tree of ones would leave next to nothing to work out.
    """
    slips = max(len(tree.items() - wanted.items()), len(wanted.items() - tree.items()))

    def sizes(nodes: Nodes) -> tuple[int, int, int]:
        return len(nodes), sum(nodes.values()), sum(len(path) > 1 for path in nodes)

    large = all(3 * own >= 2 * due for own, due in zip(sizes(tree), sizes(wanted), strict=True))
    return bool(tree) and (slips <= 1 or large)
