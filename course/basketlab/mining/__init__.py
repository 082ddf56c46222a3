"""A fast miner for real data. Start at `mine`; the compiled loops are in `kernels`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from basketlab.garbage import collector_paused
from basketlab.mining import arguments

if TYPE_CHECKING:
    from basketlab.mining.itemsets import Itemsets


def mine(
    baskets: Any,
    min_count: int | None = None,
    *,
    min_support: float | None = None,
    kind: str = "all",
    max_size: int | None = None,
    top_k: int | None = None,
    threads: int | None = None,
) -> Itemsets:
    """The frequent itemsets of some baskets.

    >>> found = mine([["tea", "jam"], ["tea"], ["tea", "jam", "bun"]], min_count=2)
    >>> found.to_dict()[frozenset({"tea", "jam"})]
    2

    baskets      collections of items, or a one-hot DataFrame with a column for each item
    min_count    the fewest baskets that must hold an itemset
    min_support  the same as a fraction of the baskets; give one of the two
    kind         "all", "closed" or "maximal"
    max_size     leave out itemsets with more items than this
    top_k        keep only this many, the most frequent; it needs no threshold
    threads      how many cores to use; by default, all
    """
    request = arguments.checked(min_count, min_support, kind, max_size, top_k, threads)

    # Imported late, so that a wrong argument is reported without a wait for Numba.
    with collector_paused():
        from basketlab.mining import encoding, engine, top
        from basketlab.mining.warm_up import warm_up

        warm_up()
    data = encoding.encode(baskets)
    least = request.least_count(data.n_baskets)
    if request.top_k:
        return top.most_frequent(request.top_k, data, least, request)
    return engine.search(data, least, request)
