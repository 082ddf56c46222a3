"""Confidence and lift."""

from random import Random

from basketlab import Itemset
from basketlab.judging.evidence import Measure
from basketlab.judging.examples import MisleadingRule
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import baskets, itemset, shuffled, some_baskets, totals
from basketlab_reference import confidence, lift, misleading_baskets, support, support_count

Question = tuple[Itemset, Itemset, list[Itemset]]


def some_rule(random: Random, size: int) -> Question:
    data = some_baskets(random, (4, 5), (4, 12))
    items = shuffled(random, totals(data))[:size]
    cut = random.randint(1, size - 1)
    return frozenset(items[:cut]), frozenset(items[cut:]), data


def occurs(x: Itemset, y: Itemset, data: list[Itemset]) -> bool:
    return bool(x and y and support_count(x | y, data))


def rules(*rows: tuple[str, str, str]) -> list[Question]:
    return [(itemset(x), itemset(y), baskets(data)) for x, y, data in rows]


RULE_CASES = [
    Cases(
        "one item on each side",
        lambda random: some_rule(random, 2),
        rules(
            ("tea,", "jam,", "tea,jam tea,"),
            ("tea,", "jam,", "tea,jam jam, bun,"),
            ("a", "b", "ab ab a b b c c"),
        ),
        keep=occurs,
        weight=2,
    ),
    Cases(
        "several items on a side",
        lambda random: some_rule(random, random.randint(3, 4)),
        rules(("ab", "c", "abc ab ac b c"), ("a", "bc", "abc ab ac bc")),
        keep=occurs,
        weight=2,
    ),
    Cases(
        "never together, and empty baskets",
        fixed=rules(("a", "b", "a b"), ("a", "b", "ab -")),
        boundary=True,
    ),
]

CONFIDENCE = Exercise(
    confidence,
    points=2,
    comparison=Measure,
    builds_on=["to_baskets", "support_count", "support"],
    cases=RULE_CASES,
    hints=[
        "Put aside every basket that lacks the antecedent. What share of the rest do you want?",
        "A basket that holds both sides holds their union, `antecedent | consequent`.",
        "Two calls of `support_count` and one division.",
    ],
    reasoning="The baskets that hold both sides are those that hold the union. Dividing two counts "
    "rounds only once, so 3 of 4 is exactly 0.75.",
    mistakes=[
        Mistake(
            "divides by the consequent",
            "Your results are the confidence of the reverse rule. Confidence looks only at the "
            "baskets that hold the antecedent.",
            lambda x, y, data: support_count(x | y, data) / support_count(y, data),
        ),
        Mistake(
            "union read as or",
            "Your results count baskets that hold either side. X ∪ Y is a larger itemset, so a "
            "basket must hold both sides to hold it.",
            lambda x, y, data: sum(x <= b or y <= b for b in data) / support_count(x, data),
        ),
        Mistake(
            "intersection of the sides",
            "Your results count the items that the two sides share, which is none. Which itemset "
            "does a basket hold when it holds both sides?",
            lambda x, y, data: support_count(x & y, data) / support_count(x, data),
        ),
        Mistake(
            "support for confidence",
            "Your results are a share of all the baskets, which is the rule's support. Confidence "
            "is a share of those that hold the antecedent.",
            lambda x, y, data: support(x | y, data),
        ),
        Mistake(
            "consequent counted everywhere",
            "Your results count the consequent in all baskets, even those without the antecedent.",
            lambda x, y, data: support_count(y, data) / support_count(x, data),
        ),
        Mistake(
            "upside down",
            "Your fraction is upside down. A confidence is a part over its whole, so at most 1.",
            lambda x, y, data: support_count(x, data) / support_count(x | y, data),
        ),
        Mistake(
            "a fraction over a count",
            "Your results divide a support by a count. Top and bottom must be of the same kind.",
            lambda x, y, data: support(x | y, data) / support_count(x, data),
        ),
        Mistake(
            "a count over a fraction",
            "Your results divide a count by a support. Top and bottom must be of the same kind.",
            lambda x, y, data: support_count(x | y, data) / support(x, data),
        ),
    ],
)

LIFT = Exercise(
    lift,
    points=2,
    comparison=Measure,
    builds_on=["to_baskets", "support_count", "support", "confidence"],
    cases=RULE_CASES,
    hints=[
        "Lift compares two chances of seeing the consequent. Among which baskets is each taken?",
        "One is the rule's confidence. The other is the consequent's share of all the baskets.",
    ],
    reasoning="Confidence is the chance of the consequent given the antecedent, and its support is "
    "the chance with nothing given. Their ratio is 1 when the antecedent makes no difference.",
    mistakes=[
        Mistake(
            "divides by a count",
            "Your results are too small by the number of baskets. Lift compares two fractions, and "
            "one of yours is a count.",
            lambda x, y, data: confidence(x, y, data) / support_count(y, data),
        ),
        Mistake(
            "confidence for lift",
            "Your results are the confidence. Lift also asks how common the consequent is anyway.",
            lambda x, y, data: confidence(x, y, data),
        ),
        Mistake(
            "compares with the antecedent",
            "Your results compare the confidence with how common the antecedent is. Confidence is "
            "a chance of the consequent, so that is the one to compare with.",
            lambda x, y, data: confidence(x, y, data) / support(x, data),
        ),
        Mistake(
            "multiplies by the consequent",
            "Your results multiply by the consequent's support. A common consequent should lower "
            "the lift. Remember that a / b * c is not a / (b * c).",
            lambda x, y, data: confidence(x, y, data) * support(y, data),
        ),
        Mistake(
            "a difference, not a ratio",
            "Your results say how much likelier. Lift says how many times likelier.",
            lambda x, y, data: confidence(x, y, data) - support(y, data),
        ),
        Mistake(
            "support over the consequent",
            "Your results never allow for how common the antecedent is. They are the confidence "
            "of the reverse rule.",
            lambda x, y, data: support(x | y, data) / support(y, data),
        ),
    ],
)

MISLEADING_BASKETS = Exercise(
    misleading_baskets,
    points=1,
    comparison=MisleadingRule,
    cases=[Cases("the example", fixed=[()])],
    hints=[
        "First get the confidence right, with baskets that all hold tea. Keep it below 1.",
        "Baskets without tea leave the confidence alone. What can they do to the support of jam?",
    ],
    reasoning="Three of the four tea baskets hold jam, a confidence of 0.75. A basket of jam alone "
    "raises jam's support to 0.8, so the lift is 0.75 / 0.8.",
)
