"""Join and prune."""

from collections.abc import Callable, Iterable
from itertools import combinations, pairwise, product
from random import Random

from basketlab import Item, Itemset
from basketlab.judging.examples import PrunableLevel
from basketlab.judging.values import SameSet
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import level, some_items
from basketlab_reference import join, prunable_level, prune


def some_level(random: Random, size: int) -> set[Itemset]:
    items = some_items(random, size + random.randint(2, 3))
    return {frozenset(row) for row in combinations(items, size) if random.random() < 0.7}


def joined(rows: Iterable[list[Item]], agree: Callable[..., bool]) -> set[Itemset]:
    return {frozenset(a + b) for a, b in combinations(rows, 2) if agree(a, b)}


def same_start(a: list[Item], b: list[Item]) -> bool:
    return a[:-1] == b[:-1]


def numbers_only(itemsets: set[Itemset]) -> bool:
    """A set of small numbers has one order in every process. A set of words does not."""
    return all(len(s) == 1 or all(isinstance(i, int) for i in s) for s in itemsets)


JOIN = Exercise(
    join,
    points=3,
    comparison=SameSet,
    cases=[
        Cases(
            "single items",
            lambda random: (some_level(random, 1),),
            [(level("tea, jam,"),), (level("a b c"),)],
            keep=join,
            number=3,
        ),
        Cases(
            "pairs",
            lambda random: (some_level(random, 2),),
            [
                (level("ab ac"),),
                (level("ab ac de"),),
                (level("1,2 1,3"),),
                (level("ab ac ad bd"),),
                (level("1,8 1,16 8,16"),),
                (level("1,8 1,16"),),
                (level("2,10 2,33 9,10"),),
            ],
            keep=join,
            weight=2,
        ),
        Cases(
            "longer itemsets",
            lambda random: (some_level(random, random.randint(3, 4)),),
            [
                (level("abc abd acd"),),
                (level("abc abd bcd"),),
                (level("abc abd cde"),),
                (level("abc abd ace bcd"),),
                (level("1,2,8 1,2,16"),),
            ],
            keep=join,
            number=5,
            weight=2,
        ),
        Cases(
            "nothing to join",
            fixed=[(set(),), (level("ab"),), (level("ab bc"),), (level("ac bc"),)],
            boundary=True,
        ),
    ],
    hints=[
        "A set has no first or last item. Turn each itemset into something that has.",
        "`sorted(itemset)` is a list, `row[:-1]` is all but its last item, and `combinations(rows, "
        "2)` gives each pair of rows once.",
        "For each pair of sorted rows with equal starts, add the frozenset of both to the result.",
    ],
    reasoning="A candidate's two parents are itself without its last item and without its last "
    "but one. So each candidate is made once, and no frequent itemset is missed, because both its "
    "parents are frequent.",
    mistakes=[
        Mistake(
            "prefix before sorting",
            "Your results take the first items in the order in which the set happens to list them. "
            'A set has no order of its own, so "all but the last" means nothing '
            "until you give it one.",
            lambda level: joined((list(itemset) for itemset in level), same_start),
            predictable=numbers_only,
        ),
        Mistake(
            "any overlap",
            "Your results join itemsets that differ in any one item. This join is choosier: they "
            "may differ only in their last item in sorted order.",
            lambda level: {a | b for a, b in combinations(level, 2) if len(a | b) == len(a) + 1},
        ),
        Mistake(
            "joins every pair",
            "Your results join every pair, whether or not they start with the same items.",
            lambda level: {a | b for a, b in combinations(level, 2)},
        ),
        Mistake(
            "joins an itemset with itself",
            "Your results still hold the itemsets of the level. An itemset agrees with itself, but "
            "that union is no larger.",
            lambda level: {
                a | b for a, b in product(level, level) if same_start(sorted(a), sorted(b))
            },
        ),
        Mistake(
            "first item only",
            "Your results compare just the first item. That suits pairs; in general all but the "
            "last must agree, which for single items is nothing at all.",
            lambda level: joined(map(sorted, level), lambda a, b: a[0] == b[0]),
        ),
        Mistake(
            "same ending",
            "Your results join itemsets that end alike. The join is of those that start alike.",
            lambda level: joined(map(sorted, level), lambda a, b: a[1:] == b[1:]),
        ),
        Mistake(
            "prefix one too short",
            "Your results let the last two items differ. Only the last one may.",
            lambda level: joined(map(sorted, level), lambda a, b: a[:-2] == b[:-2]),
        ),
        Mistake(
            "neighbours only",
            "Your results join each itemset only with the next one. When three share a start, "
            "there are three pairs among them.",
            lambda level: {
                frozenset(a + b)
                for a, b in pairwise(sorted(map(sorted, level)))
                if same_start(a, b)
            },
        ),
        Mistake(
            "each candidate twice",
            "Your results hold each candidate twice, once for each order of its parents. A copy "
            "would be counted again.",
            lambda level: [
                a | b for a in level for b in level - {a} if same_start(sorted(a), sorted(b))
            ],
        ),
        Mistake(
            "sorts numbers as text",
            "Your results sort numbers as text, where 10 comes before 2. The order is that of the "
            "items themselves.",
            lambda level: joined((sorted(itemset, key=str) for itemset in level), same_start),
        ),
        Mistake(
            "prunes as well",
            "Your results are already pruned. That is the next step; this one only joins.",
            lambda level: prune(join(level), level),
        ),
    ],
)


def with_candidates(itemsets: set[Itemset]) -> tuple[set[Itemset], set[Itemset]]:
    return join(itemsets), itemsets


def some_go(candidates: set[Itemset], itemsets: set[Itemset]) -> bool:
    return set() < prune(candidates, itemsets) < candidates


PRUNE = Exercise(
    prune,
    points=3,
    comparison=SameSet,
    cases=[
        Cases(
            "candidates of three items",
            lambda random: with_candidates(some_level(random, 2)),
            [with_candidates(level(text)) for text in ("ab ac", "ab ac bc", "ab ac ad bc")],
            keep=some_go,
            weight=2,
        ),
        Cases(
            "longer candidates",
            lambda random: with_candidates(some_level(random, random.randint(3, 4))),
            [
                with_candidates(level(text))
                for text in ("abc abd acd", "abc abd bcd", "abc abd acd bcd")
            ],
            keep=some_go,
            number=5,
            weight=2,
        ),
        Cases(
            "nothing to prune",
            fixed=[with_candidates(level(text)) for text in ("", "ab", "tea, jam, bun,")],
            boundary=True,
        ),
    ],
    hints=[
        "List by hand the subsets of {a, b, c} that have two items. How is each made from it?",
        "`candidate - {item}` is the candidate without one item.",
        "Keep a candidate if, for every item in it, the candidate without that item is in `level`.",
    ],
    reasoning="Subsets one item smaller are enough. If they are all frequent, so is every smaller "
    "subset, since each lies inside one of them.",
    mistakes=[
        Mistake(
            "removes nothing",
            "Your results keep every candidate. One frequent subset is not enough, since a "
            "candidate's parents always are. A single infrequent subset dooms it.",
            lambda candidates, level: {c for c in candidates if any(c - {i} in level for i in c)},
        ),
        Mistake(
            "removes everything",
            "Your results never keep a candidate. `level` holds frozensets one item smaller than "
            "the candidates. Is that what you look up? A tuple never equals a frozenset.",
            lambda candidates, level: {
                c for c in candidates if all(s in level for s in combinations(c, len(c) - 1))
            },
        ),
        Mistake(
            "returns the pruned",
            "Your results are the candidates that should go. Return those that stay.",
            lambda candidates, level: candidates - prune(candidates, level),
        ),
        Mistake(
            "always looks at pairs",
            "Your results look up pairs whatever the level. The subsets to look up are one item "
            "smaller than the candidate.",
            lambda candidates, level: {
                c for c in candidates if all(frozenset(s) in level for s in combinations(c, 2))
            },
        ),
        Mistake(
            "one subset only",
            "Your results test only the subset without the first item. A longer candidate has "
            "other subsets that can doom it.",
            lambda candidates, level: {c for c in candidates if c - {min(c)} in level},
        ),
    ],
)

PRUNABLE_LEVEL = Exercise(
    prunable_level,
    points=1,
    comparison=PrunableLevel,
    cases=[Cases("the example", fixed=[()])],
    hints=[
        "Use pairs. Which three pairs does {a, b, c} need to survive?",
        "Now add one pair that joins with one of those, and leave out the third side "
        "of that triple.",
    ],
    reasoning="{a, b, c} has all three of its pairs, and stays. {b, c} and {b, d} join into "
    "{b, c, d}, which goes because {c, d} is not in the level.",
)
