"""Association rules."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

from basketlab import Counts, Rule
from basketlab.judging.values import SameRules
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import baskets, counts, frequent_in, shuffled, small_problem
from basketlab_reference import association_rules

Question = tuple[Counts, int, float]


def some_question(random: Random, thresholds: list[float]) -> Question:
    data, min_count = small_problem(random)
    frequent = dict(shuffled(random, frequent_in(data, min_count).items()))
    return frequent, len(data), random.choice(thresholds)


def question(text: str, min_confidence: float) -> Question:
    return frequent_in(baskets(text), 1), len(baskets(text)), min_confidence


def fits(sizes: range) -> Callable[..., bool]:
    def keep(frequent: Counts, n_baskets: int, min_confidence: float) -> bool:
        longest = max(map(len, frequent), default=0)
        return longest in sizes and bool(association_rules(frequent, n_baskets, min_confidence))

    return keep


def changed(question: Question, **fields: Callable[[Rule], float]) -> list[Rule]:
    return [
        rule._replace(**{name: new(rule) for name, new in fields.items()})  # type: ignore[arg-type]
        for rule in association_rules(*question)
    ]


def kept(frequent: Counts, n_baskets: int, test: Callable[[int, int], bool]) -> list[Rule]:
    """The rules that pass a test of the whole itemset's count and the antecedent's."""
    return [
        rule
        for rule in association_rules(frequent, n_baskets, 0)
        if test(frequent[rule.antecedent | rule.consequent], frequent[rule.antecedent])
    ]


def with_empty_side(frequent: Counts, n: int, min_confidence: float) -> list[Rule]:
    idle = [Rule(itemset, frozenset(), count / n, 1, 1) for itemset, count in frequent.items()]
    return association_rules(frequent, n, min_confidence) + idle


# No count of so few baskets gives a confidence equal to one of these.
CLEAR = [0.31, 0.47, 0.59, 0.73]
ROUNDING = "This rule sits exactly on the threshold, and rounding pushes it under. "

ASSOCIATION_RULES = Exercise(
    association_rules,
    points=4,
    comparison=SameRules,
    cases=[
        Cases(
            "rules from pairs",
            lambda random: some_question(random, CLEAR),
            [question("tea,jam tea, bun,", 0.7), question("ab ac b", 0.4), question("ab", 0.9)],
            keep=fits(range(2, 3)),
            number=5,
            weight=3,
        ),
        Cases(
            "rules from larger itemsets",
            lambda random: some_question(random, CLEAR),
            [question("abc", 0.9), question("abc ab b", 0.4), question("abcd abc ab", 0.9)],
            keep=fits(range(3, 5)),
            number=3,
            weight=4,
        ),
        # Floats hold 1/2 and 1 exactly, however they are reached.
        Cases(
            "exactly on the threshold",
            lambda random: some_question(random, [0.5, 1.0]),
            [question("ab", 1.0), question("ab a", 0.5)],
            keep=fits(range(2, 4)),
            number=3,
        ),
        Cases(
            "no rules at all",
            fixed=[({}, 3, 0.5), question("a b", 0.0), question("ab a b", 0.9)],
            boundary=True,
        ),
        Cases(
            "ties that rounding can lose",
            fixed=[
                (counts("a:4 b:3 ab:3"), 5, 0.75),
                (counts("a:25 b:7 ab:7"), 32, 0.28),
                (counts("a:5 b:4 ab:4"), 8, 0.8),
            ],
            boundary=True,
        ),
    ],
    hints=[
        "Write out every rule that {a, b, c} gives. There are six. What decides each one?",
        "Choose the antecedent with `combinations(itemset, size)`, for each size that leaves "
        "something over. The rest is the consequent. All three counts are in `frequent`.",
        "For each itemset and each antecedent: divide the two counts to get the confidence. If it "
        "reaches the threshold, work out support and lift and add a `Rule`.",
    ],
    reasoning="Every subset of a frequent itemset is frequent, so all the counts are at hand and "
    "the baskets are not needed. Dividing two whole counts rounds once, which keeps a tie a tie.",
    mistakes=[
        Mistake(
            "one direction only",
            "Your results try each split one way round. X → Y and Y → X are different rules, each "
            "with its own confidence.",
            lambda *q: [r for r in association_rules(*q) if min(r[0]) < min(r[1])],
        ),
        Mistake(
            "one item on the right",
            "Your rules all have a single item as consequent. It may be any non-empty part of the "
            "itemset.",
            lambda *q: [rule for rule in association_rules(*q) if len(rule.consequent) == 1],
        ),
        Mistake(
            "one item on the left",
            "Your rules all have a single item as antecedent. It may be any non-empty part of the "
            "itemset.",
            lambda *q: [rule for rule in association_rules(*q) if len(rule.antecedent) == 1],
        ),
        Mistake(
            "pairs only",
            "Your rules all come from pairs. Larger itemsets split into rules too.",
            lambda *q: [rule for rule in association_rules(*q) if len(rule[0] | rule[1]) == 2],
        ),
        Mistake(
            "allows an empty side",
            "Your results hold rules with nothing on the right. Both sides need an item.",
            with_empty_side,
        ),
        Mistake(
            "one rule for each antecedent",
            "Your results keep one rule for each antecedent, as if later ones overwrote earlier "
            "ones. An antecedent may have many consequents.",
            lambda *q: list({rule.antecedent: rule for rule in association_rules(*q)}.values()),
        ),
        Mistake(
            "strictly above the threshold",
            "Your results lose rules whose confidence equals the minimum. Reaching it is enough.",
            lambda frequent, n, c: kept(frequent, n, lambda both, x: both / x > c),
        ),
        Mistake(
            "ignores the threshold",
            "Your results hold every split, however low its confidence.",
            lambda frequent, n, c: association_rules(frequent, n, 0),
        ),
        Mistake(
            "divides two supports",
            ROUNDING + "Each division rounds a little, and a support over a support takes three.",
            lambda frequent, n, c: kept(frequent, n, lambda both, x: (both / n) / (x / n) >= c),
        ),
        Mistake(
            "multiplies the threshold",
            ROUNDING + "A float times a count can land a hair above a whole number.",
            lambda frequent, n, c: kept(frequent, n, lambda both, x: both >= c * x),
        ),
        Mistake(
            "exact fraction against a float",
            ROUNDING
            + "Your confidence is exact, but the float threshold is a hair above its decimal.",
            lambda frequent, n, c: kept(frequent, n, lambda both, x: Fraction(both, x) >= c),
        ),
        Mistake(
            "the antecedent's support",
            "Your rules carry the support of the antecedent. A rule's support is that of both "
            "sides together.",
            lambda *q: changed(q, support=lambda rule: q[0][rule.antecedent] / q[1]),
        ),
        Mistake(
            "count for support",
            "Your rules carry a count as their support. Support is a fraction of the baskets.",
            lambda *q: changed(q, support=lambda rule: rule.support * q[1]),
        ),
        Mistake(
            "lift over a count",
            "Your lifts are too small by the number of baskets. Lift compares the confidence with "
            "a fraction, not a count.",
            lambda *q: changed(q, lift=lambda rule: rule.lift / q[1]),
        ),
        Mistake(
            "lift over the antecedent",
            "Your lifts compare the confidence with how common the antecedent is. It is a chance "
            "of the consequent, so that is the one to compare with.",
            lambda *q: changed(q, lift=lambda rule: rule.confidence * q[1] / q[0][rule.antecedent]),
        ),
        Mistake(
            "sides swapped",
            "Your confidences divide by the count of the consequent. A rule's confidence is a "
            "share of the baskets that hold its antecedent.",
            lambda *q: [Rule(y, x, *rest) for x, y, *rest in association_rules(*q)],
        ),
    ],
)
