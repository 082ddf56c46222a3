"""Bringing a library's result into our form, and holding it against our own."""

from math import ceil
from random import Random

from basketlab import Counts, Item, Itemset
from basketlab.judging.comparison import Arguments
from basketlab.judging.real_baskets import SamePairs, WholeCounts
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import some_items
from basketlab_grader.exercises.lesson_06_real_baskets.goods import itemset, some_of
from basketlab_reference.real_baskets import counts_from_supports, disagreements

Supports = dict[Itemset, float]
Patterns = dict[tuple[Item, ...], int]
Pairs = dict[Itemset, tuple[int, int]]

TEA, JAM, BOTH = itemset("tea"), itemset("jam"), itemset("tea jam")


def _some_counts(random: Random, most: int) -> Counts:
    items = some_items(random, 5)
    return {some_of(random, items, 3): random.randint(1, most) for _ in range(random.randint(3, 7))}


def _supports_of(random: Random, n_baskets: int) -> Arguments:
    counts = _some_counts(random, n_baskets)
    return {key: count / n_baskets for key, count in counts.items()}, n_baskets


def _exact_supports(random: Random) -> Arguments:
    return _supports_of(random, 2 ** random.randint(2, 10))


def _any_supports(random: Random) -> Arguments:
    return _supports_of(random, random.choice([random.randint(20, 200), random.randint(1, 10**6)]))


def _inexact(supports: Supports, n_baskets: int) -> bool:
    return not all((share * n_baskets).is_integer() for share in supports.values())


def _cut_off(supports: Supports, n_baskets: int) -> Counts:
    return {key: int(share * n_baskets) for key, share in supports.items()}


def _rounded_up(supports: Supports, n_baskets: int) -> Counts:
    return {key: ceil(share * n_baskets) for key, share in supports.items()}


def _not_rounded(supports: Supports, n_baskets: int) -> Supports:
    return {key: share * n_baskets for key, share in supports.items()}


def _divided(supports: Supports, n_baskets: int) -> Counts:
    return {key: round(share / n_baskets) for key, share in supports.items()}


COUNTS_FROM_SUPPORTS = Exercise(
    counts_from_supports,
    points=1,
    comparison=WholeCounts,
    cases=[
        Cases(
            "supports that a float holds exactly",
            _exact_supports,
            [({TEA: 0.75, BOTH: 0.5}, 4), ({TEA: 1.0}, 3)],
            weight=5,
        ),
        Cases(
            "supports that a float holds only nearly",
            _any_supports,
            [({TEA: 0.29}, 100), ({TEA: 0.28}, 25)],
            keep=_inexact,
            weight=4,
        ),
        Cases("no itemsets", fixed=[({}, 5)], boundary=True),
    ],
    hints=[
        "A support is a count divided by the number of baskets. Undo the division.",
        "Try `0.29 * 100` and `0.28 * 25` in a cell. One lands just below its count and one just "
        "above. Which way of making a whole number mends both?",
    ],
    reasoning="The true product is a whole number, and the float is within a hair of it on one "
    "side or the other, so the nearest whole number is right. In lesson 1 a threshold could truly "
    "fall between two counts, which is why `min_count_for` had to round up instead.",
    mistakes=[
        Mistake(
            "cuts off the fraction",
            "Some counts are one too low. In floating point 0.29 * 100 is 28.999999999999996, and "
            "cutting off the fraction loses a basket.",
            _cut_off,
        ),
        Mistake(
            "rounds up",
            "Some counts are one too high. In floating point 0.28 * 25 is 7.000000000000001, and "
            "rounding up invents a basket.",
            _rounded_up,
        ),
        Mistake(
            "leaves the counts as floats",
            "Some counts are not whole numbers. They are very close, but == would call them "
            "different from your own counts.",
            _not_rounded,
        ),
        Mistake(
            "divides by the number of baskets",
            "A support has been divided by the number of baskets already.",
            _divided,
        ),
    ],
)


def _as_patterns(random: Random, counts: Counts) -> Patterns:
    return {tuple(random.sample(sorted(key), len(key))): count for key, count in counts.items()}


def _with_gaps(random: Random) -> Arguments:
    ours = _some_counts(random, 9)
    theirs = dict(random.sample(list(ours.items()), random.randrange(len(ours))))
    return ours, _as_patterns(random, theirs)


def _with_extras(random: Random) -> Arguments:
    theirs = _some_counts(random, 9)
    ours = dict(random.sample(list(theirs.items()), random.randrange(len(theirs))))
    return ours, _as_patterns(random, theirs)


def _with_miscounts(random: Random) -> Arguments:
    ours = _some_counts(random, 400)
    theirs = {key: max(1, count + random.choice([-1, 0, 0, 1])) for key, count in ours.items()}
    return ours, _as_patterns(random, theirs)


def _only_ours(ours: Counts, theirs: Patterns) -> Pairs:
    return {key: pair for key, pair in disagreements(ours, theirs).items() if key in ours}


def _only_theirs(ours: Counts, theirs: Patterns) -> Pairs:
    return {key: pair for key, pair in disagreements(ours, theirs).items() if pair[1]}


def _only_presence(ours: Counts, theirs: Patterns) -> Pairs:
    return {key: pair for key, pair in disagreements(ours, theirs).items() if 0 in pair}


def _swapped(ours: Counts, theirs: Patterns) -> Pairs:
    return {key: (b, a) for key, (a, b) in disagreements(ours, theirs).items()}


def _agreements_too(ours: Counts, theirs: Patterns) -> Pairs:
    return {key: (count, count) for key, count in ours.items()} | disagreements(ours, theirs)


DISAGREEMENTS = Exercise(
    disagreements,
    points=2,
    comparison=SamePairs,
    cases=[
        Cases(
            "they miss an itemset",
            _with_gaps,
            [({TEA: 3, JAM: 2}, {("tea",): 3}), ({TEA: 3, BOTH: 2}, {("tea", "jam"): 2})],
            weight=3,
        ),
        Cases(
            "we miss an itemset", _with_extras, [({TEA: 3}, {("tea",): 3, ("jam",): 2})], weight=3
        ),
        Cases(
            "the counts differ",
            _with_miscounts,
            [({TEA: 3}, {("tea",): 2}), ({TEA: 3, BOTH: 2}, {("tea",): 4, ("jam", "tea"): 2})],
            keep=disagreements,
            weight=3,
        ),
        Cases("they agree", fixed=[({BOTH: 300}, {("tea", "jam"): 300}), ({}, {})], boundary=True),
    ],
    hints=[
        "A tuple never equals a frozenset. First make a copy of `theirs` with frozensets as keys.",
        "Which itemsets must you look at? An itemset may be in either dict and not in the other.",
        "`counts.get(itemset, 0)` lets one test cover a missing itemset and a wrong count alike.",
    ],
    reasoning="Two results can be compared only in one form, so their tuples become frozensets, "
    "which also removes the order. Treating a missing itemset as a count of 0 turns three kinds "
    "of disagreement into one. Looking at the keys of both sides matters: a check that goes "
    "through only the library's answer can never notice what the library left out.",
    mistakes=[
        Mistake(
            "looks only at our itemsets",
            "An itemset that only they found is never looked at. The fault could be ours.",
            _only_ours,
        ),
        Mistake(
            "looks only at their itemsets",
            "Every itemset that they report is checked, but not those that they leave out.",
            _only_theirs,
        ),
        Mistake(
            "compares the itemsets but not their counts",
            "An itemset that both sides found passes, even when its two counts differ.",
            _only_presence,
        ),
        Mistake("swaps the pair", "The right itemsets, but our count comes first.", _swapped),
        Mistake(
            "lists agreements too",
            "Itemsets with the same count on both sides are in the result. It should be empty "
            "when all is well.",
            _agreements_too,
        ),
    ],
)
