"""Checks on what the caller asks for."""

from bisect import bisect_left
from dataclasses import dataclass
from decimal import Decimal
from math import inf
from numbers import Real
from typing import Any

from basketlab.errors import BasketlabError

KINDS = ("all", "closed", "maximal")
NO_LIMIT = 1 << 40


@dataclass(frozen=True)
class Request:
    """The arguments of `mine`, checked."""

    min_count: int = 1
    min_support: float = 0.0
    kind: str = "all"
    max_size: int = NO_LIMIT
    top_k: int | None = None
    threads: int | None = None

    def least_count(self, n_baskets: int) -> int:
        """The first count that meets the threshold."""
        # Division rounds 7/25 to the very float that 0.28 is, so a tie stays a tie.
        counts = range(1, n_baskets + 1)
        too_low = bisect_left(counts, self.min_support, key=lambda count: count / n_baskets)
        return max(self.min_count, too_low + 1)


def checked(
    min_count: Any, min_support: Any, kind: Any, max_size: Any, top_k: Any, threads: Any
) -> Request:
    if not isinstance(kind, str) or kind not in KINDS:
        raise BasketlabError(f'kind must be "all", "closed" or "maximal", not {kind!r}.')
    if min_count is not None and min_support is not None:
        raise BasketlabError("Give min_count or min_support, not both.")
    if min_count is None and min_support is None:
        if top_k is None:
            raise BasketlabError(
                "Say what is frequent: min_count (a number of baskets), "
                "min_support (a fraction of them) or top_k (a number of itemsets)."
            )
        if kind == "maximal":
            raise BasketlabError("What is maximal depends on min_count or min_support: give one.")
    return Request(
        _count(min_count),
        _support(min_support),
        kind,
        NO_LIMIT if max_size is None else whole("max_size", max_size),
        None if top_k is None else whole("top_k", top_k),
        None if threads is None else whole("threads", threads),
    )


def number(name: str, value: Any, most: float = inf) -> float:
    """A threshold from 0 to `most`, as typed."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise BasketlabError(f"{name} must be a number, not {value!r}.")
    # By way of its text, a 32-bit 0.1 is 0.1 and not 0.10000000149.
    typed = float(str(value) if hasattr(value, "dtype") else value)
    if not 0 <= typed <= most:
        allowed = "0 or more" if most == inf else f"a fraction from 0 to {most}"
        raise BasketlabError(f"{name} must be {allowed}, not {value}.")
    return typed


def whole(name: str, value: Any) -> int:
    if not (_is_within(value, 1, inf) and value == int(value)):
        raise BasketlabError(f"{name} must be a whole number, 1 or more, not {value!r}.")
    return min(int(value), NO_LIMIT)


def _is_within(value: Any, least: float, below: float) -> bool:
    is_number = isinstance(value, Real | Decimal) and not isinstance(value, bool)
    return is_number and least <= float(value) < below


def _count(min_count: Any) -> int:
    if _is_within(min_count, 0, 1) and min_count:
        raise BasketlabError(
            f"min_count is a number of baskets. For a fraction, write min_support={min_count}."
        )
    return 1 if min_count is None else whole("min_count", min_count)


def _support(min_support: Any) -> float:
    if _is_within(min_support, 1, inf) and min_support != 1:
        raise BasketlabError(
            f"min_support is a fraction from 0 to 1, not {min_support}. "
            "For a number of baskets use min_count; for a percentage divide by 100."
        )
    return 0.0 if min_support is None else number("min_support", min_support, most=1)
