"""The kinds of question that `practice` and `basketlab worksheet` set."""

from secrets import randbelow

from basketlab.byhand.kinds.apriori import Apriori
from basketlab.byhand.kinds.closed import Closed
from basketlab.byhand.kinds.fp_growth import FpGrowth
from basketlab.byhand.kinds.measures import Measures
from basketlab.byhand.kinds.question import Practice
from basketlab.byhand.lottery import SIZES
from basketlab.errors import BasketlabError

KINDS: dict[str, type[Practice]] = {k.kind: k for k in (Measures, Apriori, FpGrowth, Closed)}


def practice(kind: str = "fp_growth", size: str = "small", number: int | None = None) -> Practice:
    """A new question to work by hand, or the same one again if you give its `number`.

    The kinds are "measures", "apriori", "fp_growth" and "closed".
    The sizes are "small", "medium" and "large".
    """
    kind, size = str(kind).lower().replace("-", "_"), str(size).lower()
    for what, value, choices in (("kind", kind, KINDS), ("size", size, SIZES)):
        if value not in choices:
            raise BasketlabError(f'There is no {what} "{value}". Choose {", ".join(choices)}.')
    number = 1 + randbelow(999_999) if number is None else number
    return KINDS[kind](f"practice/{number}", size, f'practice("{kind}", "{size}", {number!r})')
