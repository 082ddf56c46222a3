"""A high lift that rests on one basket."""

from basketlab import Item
from basketlab.judging.real_baskets import FragileExample
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.lesson_06_real_baskets.goods import MEASURES
from basketlab_reference.real_baskets import fragile_baskets


def _too_few_others() -> list[set[Item]]:
    return [{"tea", "jam"}, {"tea"}, {"jam"}, {"bun"}]


def _never_apart() -> list[set[Item]]:
    return [{"tea", "jam"}] + [{"bun"}] * 20


def _together_twice() -> list[set[Item]]:
    return [{"tea", "jam"}] * 2 + [{"bun"}] * 30


FRAGILE_BASKETS = Exercise(
    fragile_baskets,
    points=1,
    comparison=FragileExample,
    builds_on=MEASURES,
    cases=[Cases("a lift of 10 that rests on one basket", fixed=[()])],
    hints=[
        "Start from the end. What is the easiest way for a lift to be below 1, while tea and jam "
        "are both still sold?",
        "Lift is count(tea and jam) × the number of baskets, over count(tea) × count(jam). Which "
        "baskets change only the number of baskets?",
    ],
    reasoning="One basket has both items, and one more has each alone, so that the lift is still "
    "defined (it is 0) when the first is gone. With n baskets the lift is n / 4, so 37 baskets of "
    "something else bring it to 10. Baskets that have nothing to do with a rule can make its lift "
    "as high as you like: it is the count that says how much evidence there is.",
    mistakes=[
        Mistake(
            "tea and jam are too common",
            "Lift is confidence over the support of jam, and confidence is at most 1. How rare "
            "must jam be for a lift of 10?",
            _too_few_others,
        ),
        Mistake(
            "an item is in only one basket",
            "An undefined lift is not a lift below 1. Both items must still be sold afterwards.",
            _never_apart,
        ),
        Mistake(
            "the rule has a second witness",
            "The lift is high enough, but too sturdy. How many baskets with both items remain?",
            _together_twice,
        ),
    ],
)
