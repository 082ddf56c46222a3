"""Why a cell of the table is wrong, in terms of the baskets. None of it gives the right entry."""

from collections.abc import Collection, Sequence

from basketlab.byhand.marking.reasons import MAYBE_MORE, infrequent, miscount
from basketlab.byhand.problem import Nodes, Path, Problem
from basketlab.byhand.working import NO_COUNT, Entries, added_up
from basketlab.byhand.writing import baskets_that
from basketlab.notation import arrows, braces, counted
from basketlab.paths import base_in, in_order, top_down
from basketlab.truth import item_totals


def base(problem: Problem, order: Sequence[str], item: str, written: Entries) -> str:
    due, own = added_up(base_in(problem.tree(order), item)), added_up(written)
    for path, _ in written:
        name, count = " → ".join(path), own[frozenset(path)]
        if item in path:
            return f"The path {name} holds {item} itself. A prefix path stops just above the node."
        if why := _not_above(problem, order, item, path):
            return f"The path {name} cannot be above {item}. {why}"
        labels = problem.through((*in_order(path, order), item), order)
        if not labels:
            return f"No basket, once sorted, has exactly {name} before {item}."
        if count != len(labels):
            too_high = f"Only the baskets that go on to {item} count here."
            return f"For the path {name}, " + miscount(
                count, labels, f"reach {item} this way", too_high
            )
    missing = next((path for path in due if path not in own), frozenset())
    labels = problem.through((*in_order(missing, order), item), order)
    return (
        f"A path is missing: {baskets_that(labels[:1], 'reach')} {item} by a way not listed here."
    )


def _not_above(problem: Problem, order: Sequence[str], item: str, others: Collection[str]) -> str:
    for other in others:
        if other not in order:
            frequent = other in problem.frequent
            return f"Your header lacks {other}." if frequent else infrequent(problem, other)
        if order.index(other) > order.index(item):
            return f"{other} comes after {item} in the header, so it has a row of its own for that."
    return ""


def conditional_tree(
    problem: Problem, item: str, written: Nodes, right_base: Entries, fair: list[Nodes]
) -> str:
    """`fair` holds the right tree in each fair order."""
    due = max(fair, key=lambda tree: len(tree.keys() & written.keys()))
    kept, own = {path[-1] for path in due}, {path[-1] for path in written}
    for path in written:
        if path[-1] not in kept:
            return _not_kept(problem, item, path[-1], right_base)
    for path in due:
        if path[-1] not in own:
            enough = baskets_that(problem.holders([item, path[-1]])[: problem.min_count], "hold")
            missing = f"An item is missing: {enough} it together with {item}, and that is enough."
            return f"{missing} {MAYBE_MORE}"
    for path in top_down(written):
        if path not in due:
            return (
                f"No path of the base leads {arrows(path)}, once its rare items are struck out "
                "and the rest stand in order."
            )
        if written[path] != due[path]:
            return _node_count(problem, item, path, written[path], due)
    absent = next(path for path in top_down(due) if path not in written)
    label = _through(problem, item, absent, due)[0]
    return f"A node is missing below {arrows(absent[:-1])}: basket {label} has nowhere to go."


def _not_kept(problem: Problem, item: str, other: str, right_base: Entries) -> str:
    if other not in item_totals(right_base):
        return f"{other} is never above {item} in the main tree, so it has no place here."
    holders = baskets_that(problem.holders([item, other]), "hold")
    return f"Only {holders} {other} together with {item}, so {other} is not frequent in this base."


def _through(problem: Problem, item: str, path: Path, tree: Nodes) -> list[str]:
    """The baskets that go through a node of the item's conditional tree."""
    labels = []
    for label in problem.holders([item]):
        held = {other[-1] for other in tree}.intersection(problem.rows[label])
        whole = next((other for other in tree if set(other) == held), ())
        if whole[: len(path)] == path:
            labels.append(label)
    return labels


def _node_count(problem: Problem, item: str, path: Path, count: int, due: Nodes) -> str:
    if count == NO_COUNT:
        return f"The node {arrows(path)} needs one count, the same on each branch that shares it."
    too_high = f"Only baskets that hold {item} count here, and each goes down one branch."
    labels = _through(problem, item, path, due)
    if apart := [label for label in problem.holders([item, path[-1]]) if label not in labels]:
        too_high = f"Basket {apart[0]} starts in another way, so the tree has to branch."
    return f"At {arrows(path)}, " + miscount(count, labels, "go through this node", too_high)


def patterns(
    problem: Problem, order: Sequence[str], item: str, written: Entries, due: Entries
) -> str:
    for items, count in written:
        name = braces(items)
        if item not in items:
            return f"{name} lacks {item}. Every pattern in this row holds the row's own item."
        if why := _not_above(problem, order, item, items):
            return f"{name} does not belong in this row. {why}"
        if why := wrong_itemset(problem, items, count):
            return why
    listed = {frozenset(items) for items, _ in written}
    missing = next((items for items, _ in due if frozenset(items) not in listed), (item,))
    return missing_itemset(problem, missing, "pattern")


def wrong_itemset(problem: Problem, items: Path, count: int, *, frequent: bool = True) -> str:
    """Why the itemset is not frequent, if it has to be, or does not have that count."""
    name, labels = braces(items), problem.holders(items)
    if frequent and len(labels) < problem.min_count:
        holders = ("only " if labels else "") + baskets_that(labels, "hold")
        return f"{name} is not frequent: {holders} all of it."
    if count in (NO_COUNT, len(labels)):
        return ""
    too_high = "Fewer baskets hold all of it."
    return f"For {name}, " + miscount(count, labels, "hold all of it", too_high)


def missing_itemset(problem: Problem, items: Collection[str], noun: str) -> str:
    holders = baskets_that(problem.holders(items)[: problem.min_count], "hold")
    return f"One {noun} of {counted(len(items), 'item')} is missing: {holders} it. {MAYBE_MORE}"
