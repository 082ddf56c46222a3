"""From order lines to baskets."""

from itertools import groupby
from random import Random

from basketlab import Item, Itemset
from basketlab.judging.comparison import Arguments
from basketlab.judging.real_baskets import SameOrders
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import some_items
from basketlab_reference.real_baskets import group_orders

Lines = list[tuple[int, Item | None, int]]
Orders = dict[int, Itemset]


def _scattered(random: Random) -> Arguments:
    orders, items = random.sample(range(100, 999), random.randint(2, 5)), some_items(random, 5)
    size = random.randint(5, 14)
    return (
        [(random.choice(orders), random.choice(items), random.randint(1, 3)) for _ in range(size)],
    )


def _together(random: Random) -> Arguments:
    return (sorted(_scattered(random)[0]),)


def _untidy(random: Random) -> Arguments:
    (lines,) = _together(random)
    return (
        [
            (order, None if random.random() < 0.2 else item, random.choice([-1, 0, 1, 1, 1, 2]))
            for order, item, _ in lines
        ],
    )


def _last_line_wins(lines: Lines) -> Orders:
    return {order: frozenset({item}) for order, item, n in lines if item is not None and n > 0}


def _neighbours_only(lines: Lines) -> Orders:
    bought = [line for line in lines if line[1] is not None and line[2] > 0]
    runs = groupby(bought, key=lambda line: line[0])
    return {order: frozenset(item for _, item, _ in run) for order, run in runs}


def _any_quantity(lines: Lines) -> Orders:
    return group_orders([(order, item, 1) for order, item, _ in lines])


def _returns_count(lines: Lines) -> Orders:
    return group_orders([(order, item, abs(quantity)) for order, item, quantity in lines])


def _zero_counts(lines: Lines) -> Orders:
    return group_orders([(order, item, quantity + 1) for order, item, quantity in lines])


def _keeps_none(lines: Lines) -> Orders:
    baskets: Orders = {}
    for order, item, quantity in lines:
        if quantity > 0:
            baskets[order] = baskets.get(order, frozenset()) | {item}
    return baskets


def _keeps_empty_orders(lines: Lines) -> Orders:
    return {order: frozenset() for order, _, _ in lines} | group_orders(lines)


def _drops_item_zero(lines: Lines) -> Orders:
    return group_orders([line for line in lines if line[1]])


def _named(lines: Lines) -> bool:
    return all(item != 0 for _, item, _ in lines)


GROUP_ORDERS = Exercise(
    group_orders,
    points=2,
    comparison=SameOrders,
    cases=[
        Cases(
            "each order's lines stand together",
            _together,
            [([(1, "tea", 1), (1, "jam", 2), (2, "tea", 1)],), ([(5, "bun", 1), (5, "bun", 3)],)],
            keep=_named,
            weight=3,
        ),
        Cases(
            "an order's lines are scattered",
            _scattered,
            [([(1, "tea", 1), (2, "bun", 1), (1, "jam", 1)],)],
            keep=_named,
            weight=3,
        ),
        Cases(
            "lines on which nothing was bought",
            _untidy,
            [
                ([(1, "tea", 1), (1, "jam", 0)],),
                ([(1, "tea", 1), (1, "jam", -1)],),
                ([(1, "tea", 1), (1, None, 1)],),
                ([(1, "tea", 1), (1, "tea", -1), (1, "jam", 1)],),
                ([(1, "tea", 0), (2, "jam", 1)],),
            ],
            keep=_named,
            weight=3,
        ),
        Cases("no lines, or the number 0", fixed=[([],), ([(0, 0, 1), (0, 7, 1)],)], boundary=True),
    ],
    hints=[
        "Go through the lines once, and keep a dict from each order to its items so far.",
        "Decide first whether a line counts. Only a line that counts may put its order in the "
        "dict: then an order with no purchases never gets there.",
        "`baskets.get(order, frozenset())` is the basket so far, even for a new order, and `|` "
        "joins two sets.",
    ],
    reasoning="A dict finds an order's basket wherever its lines stand, so nothing needs sorting. "
    "The test comes before the dict is touched, which is why an order of nothing but returns "
    "leaves no empty basket behind to lower every support. A set takes care of repeats.",
    mistakes=[
        Mistake(
            "keeps one item for each order",
            "Each line replaces its order's basket. A basket gathers the items of all its lines.",
            _last_line_wins,
        ),
        Mistake(
            "expects an order's lines together",
            "When an order turns up again after another one, its earlier items are lost. With "
            "several tills, the lines of different orders are mixed.",
            _neighbours_only,
        ),
        Mistake(
            "ignores the quantity",
            "Lines with a quantity of 0 or less end up in the basket, but they bought nothing.",
            _any_quantity,
        ),
        Mistake(
            "counts returns as purchases",
            "A negative quantity is an item brought back. It is not zero, but it is no purchase.",
            _returns_count,
        ),
        Mistake(
            "counts a quantity of 0",
            "A line with a quantity of 0 ends up in the basket. How many were bought?",
            _zero_counts,
        ),
        Mistake(
            "takes None for an item",
            "None stands for a product that the till could not name. As an item it would join "
            "hundreds of unrelated products into one that looks popular.",
            _keeps_none,
        ),
        Mistake(
            "keeps orders with no purchases",
            "An order in which nothing was bought gets an empty basket. That adds to the number "
            "of baskets, and so lowers every support.",
            _keeps_empty_orders,
        ),
        Mistake(
            "takes item 0 for a missing item",
            "The item numbered 0 is lost. Python counts both 0 and None as false, but only None "
            "means that the item is unknown.",
            _drops_item_zero,
        ),
    ],
)
