"""The header table, and a basket in its order."""

from collections import Counter
from random import Random

from basketlab import Item, Itemset
from basketlab.judging.trees import SameHeader
from basketlab.judging.values import SameItems
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import baskets, itemset, small_problem, some_items, totals
from basketlab_reference import header_table, sort_basket


def needs_sorting(data: list[Itemset], min_count: int) -> bool:
    by_name = [count for _, count in sorted(header_table(data, min_count).items())]
    return by_name != sorted(by_name, reverse=True)


def first_seen(baskets: list[Itemset], min_count: int) -> dict[Item, int]:
    counts = Counter(item for basket in baskets for item in basket)
    return {item: count for item, count in counts.items() if count >= min_count}


HEADER_TABLE = Exercise(
    header_table,
    points=2,
    comparison=SameHeader,
    cases=[
        Cases(
            "clear of the threshold",
            small_problem,
            [
                (baskets("b b ab ab"), 1),
                (baskets("tea, tea,jam tea,"), 2),
                (baskets("b ab ac ac ab c c c"), 2),
            ],
            keep=lambda data, m: m not in totals(data).values() and needs_sorting(data, m),
            weight=2,
        ),
        Cases(
            "exactly on the threshold",
            small_problem,
            [(baskets("a b b"), 1), (baskets("1, 0,1 0,2 0,"), 2), (baskets("ab ab"), 2)],
            keep=lambda data, m: m in totals(data).values(),
        ),
        Cases(
            "nothing frequent, and empty baskets",
            fixed=[([], 1), (baskets("ab"), 2), (baskets("- a a"), 1)],
            boundary=True,
        ),
    ],
    hints=[
        "Three steps: count, sort, filter. A dict keeps the order in which its keys went in.",
        "`Counter.most_common()` lists pairs of item and count, by falling count.",
    ],
    reasoning="The dict's own order is the tree order. Ties may stand in any order; sorting them "
    "by name just makes every run give the same tree.",
    mistakes=[
        Mistake(
            "by name",
            "Your header is in order of name. Common items must come first, so that many baskets "
            "start alike and share nodes.",
            lambda data, m: dict(sorted(header_table(data, m).items())),
        ),
        Mistake(
            "rare first",
            "Your header runs from rare to common. It is the common items that can be shared near "
            "the root.",
            lambda data, m: dict(reversed(header_table(data, m).items())),
        ),
        Mistake(
            "not sorted",
            "Your header lists items as they were first seen. Its order is the order of the whole "
            "tree, and should follow the counts.",
            first_seen,
            predictable=lambda data, m: all(
                len(basket.difference(*data[:n])) < 2 for n, basket in enumerate(data)
            ),
        ),
        Mistake(
            "keeps infrequent items",
            "Your header holds items below the threshold. They can be in no frequent itemset, so "
            "the tree has no use for them.",
            lambda data, m: header_table(data, 1),
        ),
        Mistake(
            "strictly above the threshold",
            "Your header loses items whose count equals the minimum. Reaching it is enough.",
            lambda data, m: header_table(data, m + 1),
        ),
        Mistake(
            "merges identical baskets",
            "Your results count identical baskets once. Each basket is a sale of its own.",
            lambda data, m: header_table(list(set(data)), m),
        ),
    ],
)


def some_basket(random: Random, tied: bool) -> tuple[Itemset, dict[Item, int]]:
    items = some_items(random, 7)
    numbers = random.choices([2, 3], k=5) if tied else random.sample(range(2, 12), 5)
    header = dict(zip(items, sorted(numbers, reverse=True), strict=False))
    return frozenset(random.sample(items, random.randint(4, 6))), header


SORT_BASKET = Exercise(
    sort_basket,
    points=2,
    comparison=SameItems,
    cases=[
        Cases(
            "different counts",
            lambda random: some_basket(random, tied=False),
            [
                (itemset("ab"), {"b": 3, "a": 2}),
                (itemset("tea,fig"), {"jam": 3, "tea": 2}),
                (itemset("0,1,2"), {1: 4, 2: 3, 0: 2}),
            ],
        ),
        Cases(
            "equal counts",
            lambda random: some_basket(random, tied=True),
            [
                (itemset("ab"), {"b": 2, "a": 2}),
                (itemset("ab"), {"a": 2, "b": 2}),
                (itemset("1,2,3"), {2: 2, 3: 2, 1: 2}),
                (itemset("1,8"), {1: 2, 8: 2}),
            ],
        ),
        Cases(
            "nothing frequent",
            fixed=[(itemset("-"), {"a": 2}), (itemset("b"), {"a": 2}), (itemset("a"), {})],
            weight=0.5,
            boundary=True,
        ),
    ],
    hints=[
        "The header is already in the right order. Do you need to sort anything?",
        "Loop over the header, not the basket, and keep what the basket holds.",
    ],
    reasoning="Walking the header filters and orders at once, and it settles ties in the same way "
    "for every basket.",
    mistakes=[
        Mistake(
            "by name",
            "Your results are in order of name. Every path must follow the header's order.",
            lambda basket, header: sorted(item for item in basket if item in header),
        ),
        Mistake(
            "rare first",
            "Your results run from rare to common. Every path must follow the header's order.",
            lambda basket, header: sorted((i for i in basket if i in header), key=header.get),
            predictable=lambda basket, header: len(set(header.values())) == len(header),
        ),
        Mistake(
            "ties left to chance",
            "Your results sort by count alone, which leaves equal counts in whatever order the set "
            "has. Two baskets could then disagree, and split one path in two.",
            lambda basket, header: sorted(
                (i for i in basket if i in header), key=lambda i: -header[i]
            ),
            predictable=lambda basket, header: (
                len(set(header.values())) == len(header) or all(type(i) is int for i in basket)
            ),
        ),
        Mistake(
            "ties by name",
            "Your results settle equal counts by name. The header has already settled them, "
            "perhaps in another way, and the paths must agree with it.",
            lambda basket, header: sorted(basket & set(header), key=lambda i: (-header[i], i)),
        ),
        Mistake(
            "keeps infrequent items",
            "Your results hold items that are not in the header. They are infrequent, and stay out "
            "of the tree.",
            lambda basket, header: sort_basket(basket, header) + list(basket - set(header)),
            predictable=lambda basket, header: len(basket - set(header)) < 2,
        ),
        Mistake(
            "the whole header",
            "Your results list the whole header, even items that this basket does not hold.",
            lambda basket, header: list(header),
        ),
    ],
)
