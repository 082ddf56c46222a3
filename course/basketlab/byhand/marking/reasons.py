"""Why a header or a tree is wrong, in terms of the baskets. None of it gives the right entry."""

from collections.abc import Iterable, Sequence

from basketlab.byhand.problem import Path, Problem
from basketlab.byhand.working import NO_COUNT
from basketlab.byhand.writing import baskets_that, in_words
from basketlab.notation import arrows
from basketlab.paths import in_order

OTHER_TIE_ORDER = (
    "Your {} breaks a tie one way, and your {} breaks it the other. Either way is right, but it "
    "must be the same throughout."
)
MAYBE_MORE = "There may be others."
SHORT_HEADER = (
    "This follows from your header, but that leaves out several frequent items, and so part of "
    "the work."
)


def miscount(count: int, labels: Sequence[str], does: str, too_high: str) -> str:
    """The end of a sentence on why a count is not the number of `labels` that `does` something."""
    if count == NO_COUNT:
        return "a count is needed, after a colon."
    if count > len(labels):
        return f"the count {count} is too high. {too_high}"
    verb, _, rest = does.partition(" ")
    first = f"Basket {labels[0]} makes" if count == 1 else f"{in_words(labels[:count])} make"
    also = baskets_that([labels[count]], f"also {verb}")
    return f"the count {count} is too low. {first} {count}, and {also} {rest}. {MAYBE_MORE}"


def infrequent(problem: Problem, item: str) -> str:
    holders = baskets_that(problem.holders([item]), "hold")
    return f"Only {holders} {item}, which falls short of the minimum count of {problem.min_count}."


def _not_in_header(problem: Problem, item: str) -> str:
    return "Your header lacks it." if item in problem.frequent else infrequent(problem, item)


def item_count(problem: Problem, item: str, count: int) -> str:
    too_high = f"Fewer baskets hold {item}, and each basket counts once."
    return f"For item {item}, " + miscount(count, problem.holders([item]), f"hold {item}", too_high)


def missing_item(problem: Problem, item: str) -> str:
    enough = baskets_that(problem.holders([item])[: problem.min_count], "hold")
    return f"An item is missing: {enough} it, and that meets the minimum count. {MAYBE_MORE}"


def _once_sorted(problem: Problem, order: Sequence[str], label: str) -> str:
    return f"{label}, once sorted, reads {' '.join(in_order(problem.rows[label], order))}"


def node_count(problem: Problem, order: Sequence[str], path: Path, count: int) -> str:
    through = problem.through(path, order)
    near = [*problem.holders(path), *problem.holders(path[-1:])]
    elsewhere = next((label for label in near if label not in through), None)
    too_high = "Fewer baskets go through this node."
    if elsewhere:
        goes = f"basket {_once_sorted(problem, order, elsewhere)}, and so goes another way"
        too_high = f"Not every basket with {path[-1]} goes through this node: {goes}."
    return f"At {arrows(path)}, " + miscount(count, through, "go through this node", too_high)


def stray_node(problem: Problem, order: Sequence[str], path: Path, unmet: Iterable[Path]) -> str:
    """`unmet` holds the nodes that the tree lacks, one of which this may have been meant as."""
    *above, item = path
    start = f"No basket goes {arrows(path)}."
    if item not in order:
        return f"{start} {_not_in_header(problem, item)}"
    if item in above:
        return f"{start} A basket holds {item} only once."
    if later := [other for other in above if other in order[order.index(item) :]]:
        return f"{start} {item} comes before {later[0]} in the header, so it is never below it."
    if holders := problem.holders(path):
        homeless = {b for node in unmet if node[-1] == item for b in problem.through(node, order)}
        label = min(holders, key=lambda holder: holder not in homeless)
        return f"{start} Basket {_once_sorted(problem, order, label)}."
    return f"{start} None holds all of those items."


def missing_node(problem: Problem, order: Sequence[str], path: Path) -> str:
    label = problem.through(path, order)[0]
    return (
        f"A node is missing below {arrows(path[:-1])}: basket {label} has nowhere to go from there."
    )


def repeated_node(path: Path) -> str:
    return (
        f"{arrows(path[:-1])} has two children for {path[-1]}. Baskets that start alike share "
        "their nodes. Is one of these lines indented wrongly?"
    )


def no_row(problem: Problem, item: str) -> str:
    return f"{item} has no row. {_not_in_header(problem, item)}"


def missing_row(item: str) -> str:
    return f"The row of {item} is missing, though {item} is frequent and has items above it."
