"""Baskets, counts and support."""

from random import Random

from basketlab import Item, Itemset
from basketlab.judging.evidence import Measure
from basketlab.judging.values import SameBaskets
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import baskets, itemset, some_baskets, some_items, some_of
from basketlab_reference import support, support_count, to_baskets


def some_rows(random: Random) -> tuple[list[list[Item]]]:
    items = some_items(random, 4)
    return ([random.choices(items, k=random.randint(1, 4)) for _ in range(random.randint(2, 6))],)


TO_BASKETS = Exercise(
    to_baskets,
    points=1,
    comparison=SameBaskets,
    cases=[
        Cases(
            "ordinary rows",
            some_rows,
            [([["tea", "jam"], ["bun"]],), ([["tea", "tea"]],), ([[2], [1], [2]],)],
            weight=3,
        ),
        Cases("empty rows", fixed=[([],), ([["tea"], [], ["jam"]],)], boundary=True),
    ],
    hints=[
        "What should one row become? Do that to each row in turn.",
        "`frozenset(row)` makes one basket. Gather the baskets in a list, and return the list.",
    ],
    reasoning="A frozenset forgets order and repeats within a row. The outer list keeps both, "
    "because two customers who bought the same things are still two baskets.",
    mistakes=[
        Mistake(
            "drops empty rows",
            "A customer who bought nothing is still a basket, and counts towards every fraction.",
            lambda rows: [frozenset(row) for row in rows if row],
        ),
        Mistake(
            "merges identical baskets",
            "Repeats vanish inside a basket, never between baskets. Two equal rows are two sales.",
            lambda rows: list(dict.fromkeys(frozenset(row) for row in rows)),
        ),
        Mistake(
            "pours the rows together",
            "Your results put all rows in one basket, which forgets what was bought together.",
            lambda rows: [frozenset(item for row in rows for item in row)],
        ),
        Mistake(
            "a basket for each item",
            "Your results make a basket of each item. A basket is one whole row.",
            lambda rows: [frozenset({item}) for row in rows for item in row],
        ),
        Mistake(
            "turns items into text",
            "Items may be numbers as well as names, and should stay as they are.",
            lambda rows: [frozenset(map(str, row)) for row in rows],
        ),
    ],
)


def some_query(random: Random, least: int, most: int) -> tuple[Itemset, list[Itemset]]:
    data = some_baskets(random, (3, 6), (3, 14))
    return some_of(random, data, least, most), data


def queries(*pairs: tuple[str, str]) -> list[tuple[Itemset, list[Itemset]]]:
    return [(itemset(items), baskets(data)) for items, data in pairs]


ONE_ITEM = Cases(
    "one item",
    lambda random: some_query(random, 1, 1),
    queries(("tea,", "tea,jam bun,"), ("tea,", "tea, tea, jam,"), ("a", "b ab a ac")),
)
SEVERAL_ITEMS = Cases(
    "several items",
    lambda random: some_query(random, 2, 3),
    queries(("tea,jam", "tea,jam tea,"), ("ab", "abc a bc ab ab"), ("abc", "ab abc c")),
    weight=2,
)
UNHELD = queries(("tea,", "jam,"), ("ab", "a b"), ("a", "a - -"))


def first_basket_only(itemset: Itemset, baskets: list[Itemset]) -> int:
    return int(itemset <= baskets[0]) if baskets else 0


def returns_at_first_match(itemset: Itemset, baskets: list[Itemset]) -> int | None:
    return 1 if any(itemset <= basket for basket in baskets) else None


def returns_on_first_turn(itemset: Itemset, baskets: list[Itemset]) -> int | None:
    return int(itemset <= baskets[0]) if baskets else None


SUPPORT_COUNT = Exercise(
    support_count,
    points=2,
    comparison=Measure,
    builds_on=["to_baskets"],
    cases=[
        ONE_ITEM,
        SEVERAL_ITEMS,
        Cases(
            "counts of 0, and empty baskets", fixed=[*UNHELD, *queries(("a", ""))], boundary=True
        ),
    ],
    hints=[
        "Take one basket. What yes-or-no question decides whether it counts?",
        "For sets, `a <= b` is true when every member of `a` is in `b`.",
        "Start a total at 0. Add 1 for each basket that passes the test. Return after the loop.",
    ],
    reasoning='"Holds every item" is the subset test, so the count is the number of baskets of '
    "which the itemset is a subset.",
    mistakes=[
        Mistake(
            "any of the items",
            "Your results match counting baskets with ANY of the items. "
            "A basket needs ALL of them.",
            lambda itemset, baskets: sum(1 for basket in baskets if itemset & basket),
        ),
        Mistake(
            "basket equals itemset",
            "Your results count only baskets that are exactly the itemset. A basket with extra "
            "items in it still holds the itemset.",
            lambda itemset, baskets: sum(itemset == basket for basket in baskets),
        ),
        Mistake(
            "subset the wrong way round",
            "Your results count baskets that fit inside the itemset. Which of the two should be "
            "inside the other?",
            lambda itemset, baskets: sum(basket <= itemset for basket in baskets),
        ),
        Mistake(
            "proper subset",
            "Your results skip a basket that is exactly the itemset. It holds every item too.",
            lambda itemset, baskets: sum(itemset < basket for basket in baskets),
        ),
        Mistake(
            "merges identical baskets",
            "Your results count identical baskets once. Each basket is a sale of its own.",
            lambda itemset, baskets: sum(itemset <= basket for basket in set(baskets)),
        ),
        Mistake(
            "counts items, not baskets",
            "Your results add 1 for each matching item. A basket counts once or not at all.",
            lambda itemset, baskets: sum(len(itemset & basket) for basket in baskets),
        ),
        Mistake(
            "first basket only",
            "Your results depend on the first basket alone, as if the loop ended on "
            "its first turn.",
            first_basket_only,
        ),
        Mistake(
            "stops at the first match",
            "Your results say whether some basket holds the itemset, not how many do.",
            lambda itemset, baskets: int(any(itemset <= basket for basket in baskets)),
        ),
        Mistake(
            "returns at the first match",
            "Your function ends at the first basket that holds the itemset. A `return` inside a "
            "loop stops the loop, so look at how yours is indented.",
            returns_at_first_match,
        ),
        Mistake(
            "returns inside the loop",
            "Your function ends after the first basket. A `return` inside a loop stops the loop, "
            "so look at how yours is indented.",
            returns_on_first_turn,
        ),
        Mistake(
            "itemset as a member",
            "Your results are always 0. A basket's members are single items, so a whole itemset is "
            "never one of them. Being a member and being a subset are different things.",
            lambda itemset, baskets: sum(itemset in basket for basket in baskets),
        ),
    ],
)

SUPPORT = Exercise(
    support,
    points=1,
    comparison=Measure,
    builds_on=["to_baskets", "support_count"],
    cases=[
        ONE_ITEM,
        SEVERAL_ITEMS,
        Cases("a support of 0, and empty baskets", fixed=UNHELD, boundary=True),
    ],
    hints=[
        "You already have a function for the top of the fraction.",
        "The bottom is the number of baskets: all of them, whatever they hold.",
    ],
    reasoning="Support is the count as a share of all the baskets, so it can be compared between "
    "data sets of different sizes.",
    mistakes=[
        Mistake(
            "count for support",
            "Your results are counts. Support is a fraction of the baskets, from 0 to 1.",
            lambda itemset, baskets: support_count(itemset, baskets),
        ),
        Mistake(
            "percentage",
            "Your results are percentages. Support runs from 0 to 1.",
            lambda itemset, baskets: 100 * support_count(itemset, baskets) / len(baskets),
        ),
        Mistake(
            "whole-number division",
            "Your results are rounded down to whole numbers, which loses the fraction.",
            lambda itemset, baskets: support_count(itemset, baskets) // len(baskets),
        ),
        Mistake(
            "rounds the support",
            "Your results are rounded. Later measures divide by this number, so keep it whole and "
            "round only for display.",
            lambda itemset, baskets: round(support_count(itemset, baskets) / len(baskets), 2),
        ),
        Mistake(
            "ignores empty baskets",
            "Your results leave empty baskets out of the total. They are baskets too.",
            lambda itemset, baskets: support_count(itemset, baskets) / sum(map(bool, baskets)),
        ),
        Mistake(
            "divides by the itemset's size",
            "Your results divide by the number of items in the itemset. Support is a share of the "
            "baskets.",
            lambda itemset, baskets: support_count(itemset, baskets) / len(itemset),
        ),
    ],
)
