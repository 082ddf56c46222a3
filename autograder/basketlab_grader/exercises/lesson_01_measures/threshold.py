"""From a minimum support to a minimum count."""

from fractions import Fraction
from math import ceil, floor
from random import Random

from basketlab.judging.values import SameNumber
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_reference import min_count_for


def exact(min_support: float, n_baskets: int) -> Fraction:
    return Fraction(str(min_support)) * n_baskets


def any_threshold(random: Random) -> tuple[float, int]:
    return random.randint(1, 999) / 1000, random.randint(2, 400)


def binary_threshold(random: Random) -> tuple[float, int]:
    """Floats hold eighths exactly, so these ties are safe from rounding."""
    return random.randint(1, 8) / 8, 8 * random.randint(1, 40)


MIN_COUNT_FOR = Exercise(
    min_count_for,
    points=2,
    comparison=SameNumber,
    cases=[
        Cases(
            "between two counts",
            any_threshold,
            [(0.6, 2), (0.3, 8), (0.7, 8), (0.001, 1001)],
            keep=lambda *threshold: exact(*threshold).denominator > 1,
            weight=4,
        ),
        Cases("exactly on a count", binary_threshold, [(0.5, 4), (0.75, 4), (1.0, 5)], weight=2),
        Cases("a support of 0, or nearly", fixed=[(0.0, 5), (0.00001, 9)], boundary=True),
        Cases(
            "ties that rounding can lose",
            fixed=[(0.28, 25), (0.1, 10), (0.07, 100), (0.55, 100), (0.29, 100), (0.3, 10)],
            boundary=True,
        ),
    ],
    hints=[
        "With 8 baskets and a support of 0.3, is 2 baskets enough? Is 3? Which way did you round?",
        "`Fraction(str(0.28))` is exactly 28/100, and `ceil` rounds up. Or leave the product "
        "alone: try each count in turn, and compare `count / n_baskets` with the threshold.",
        "Make the threshold exact, multiply by the number of baskets, round up, and never go "
        "below 1.",
    ],
    reasoning="A count must reach support × baskets, so it rounds up. Going through the text of "
    "the number gives the decimal as it was typed, and then the product is exact.",
    mistakes=[
        Mistake(
            "rounds down",
            "Your results round down. The count below the product does not reach the threshold.",
            lambda s, n: max(1, floor(exact(s, n))),
        ),
        Mistake(
            "cuts off the float",
            "Your results cut off the decimals. The count below the product does not reach the "
            "threshold.",
            lambda s, n: max(1, int(s * n)),
        ),
        Mistake(
            "rounds to the nearest",
            "Your results round to the nearest count, which may fall short. Nearly reaching a "
            "threshold is not reaching it.",
            lambda s, n: max(1, round(s * n)),
        ),
        Mistake(
            "trusts the float product",
            "The method is right, but a float is not quite the decimal that was typed. Work out "
            "the product of these two arguments in a cell and look at its last digit.",
            lambda s, n: max(1, ceil(s * n)),
        ),
        Mistake(
            "float product, and allows 0",
            "Two things. A minimum count is never below 1. And a float product can land a hair "
            "above a whole number: look at 0.28 * 25 in a cell.",
            lambda s, n: ceil(s * n),
        ),
        Mistake(
            "fraction of the float",
            "Your results use the exact value of the float, which is a hair away from the decimal "
            'that was typed. Compare Fraction(0.1) with Fraction("0.1").',
            lambda s, n: max(1, ceil(Fraction(s) * n)),
        ),
        Mistake(
            "demands more than the threshold",
            "Your results ask for one basket too many when the product is whole. A support equal "
            "to the threshold meets it.",
            lambda s, n: int(s * n) + 1,
        ),
        Mistake(
            "allows a count of 0",
            "With a minimum count of 0, things that nobody bought would be frequent. The least "
            "is 1.",
            lambda s, n: ceil(exact(s, n)),
        ),
        Mistake(
            "leaves a fraction of a basket",
            "Your results are the bare product. A count is a whole number of baskets.",
            lambda s, n: s * n,
        ),
    ],
)
