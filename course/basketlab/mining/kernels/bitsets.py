"""The search for dense baskets.

Each item has a *column*, with one bit for each basket. The baskets that hold an itemset are the
AND of its items' columns, and its count is the number of bits set: 64 baskets in one step.

The search goes depth first. Each level lists its *candidates*, commonest first, and takes them
from the last to the first. The items before the one taken are the candidates of the next level.
Those after it are *excluded*: an earlier branch has dealt with them. An itemset is closed if no
excluded item is in all of its baskets, and maximal if no item at all is frequent with it.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.extending import intrinsic

from basketlab.mining.kernels.compiling import Array, helper, kernel
from basketlab.mining.kernels.records import ALL, MAXIMAL, Search, must_end, size_of, write
from basketlab.mining.kernels.tables import Table

NEXT, LISTED, N_FREE = 0, 1, 2  # the columns of Levels.state


class Levels(NamedTuple):
    """The search's stack. Each array has one row for each depth."""

    holders: Array  # a bitset of the baskets that hold the itemset
    items: Array  # candidates, then excluded items
    counts: Array  # of the itemset with each candidate
    state: Array  # how many candidates are left, how many items are listed, how many are free


@intrinsic
def bits_set(context: Any, word: Any) -> Any:
    """The processor's own instruction for counting the bits of a word."""
    return word(word), lambda context, builder, signature, words: builder.ctpop(words[0])


@helper
def count_both(holders: Array, column: Array) -> int:
    count = np.uint64(0)
    for word in range(len(holders)):
        count += bits_set(holders[word] & column[word])
    return np.int64(count)


@helper
def intersect(holders: Array, column: Array, into: Array) -> None:
    for word in range(len(into)):
        into[word] = holders[word] & column[word]


@helper
def any_in_all(holders: Array, count: int, columns: Array, items: Array) -> bool:
    """Whether one of the items is in all of the baskets. The first word mostly settles it."""
    first = 0
    while first < len(holders) and not holders[first]:
        first += 1
    for item in items:
        word = first
        while word < len(holders) and not holders[word] & ~columns[item, word]:
            word += 1
        # A basket with only one item has no bit, so the count has the last word.
        if word == len(holders) and count_both(holders, columns[item]) == count:
            return True
    return False


@helper
def any_frequent(holders: Array, min_count: int, columns: Array, items: Array) -> bool:
    for item in items:  # noqa: SIM110 (Numba cannot compile `any` over a generator)
        if count_both(holders, columns[item]) >= min_count:
            return True
    return False


@helper
def count_all(
    holders: Array, count: int, min_count: int, columns: Array, items: Array, into: Array
) -> int:
    """The count with all of the items added, whose baskets go `into`, or 0 if that is infrequent."""
    intersect(holders, holders, into)
    for place in range(len(items) - 1, -1, -1):  # rarest first, to fail soonest
        count = count_both(into, columns[items[place]])
        if count < min_count:
            return 0
        intersect(into, columns[items[place]], into)
    return count


@helper
def insert(items: Array, counts: Array, length: int, item: int, count: int) -> None:
    """Add an item to a list that is kept commonest first."""
    while length and counts[length - 1] < count:
        items[length], counts[length] = items[length - 1], counts[length - 1]
        length -= 1
    items[length], counts[length] = item, count


@helper
def step(
    search: Search, names: Array, columns: Array, levels: Levels, depth: int, n_chosen: int
) -> int:
    """Add a level's next candidate to the itemset, and list the level below.

    Returns how many candidates that level has.
    """
    state, listed, below = levels.state[depth], levels.items[depth], levels.items[depth + 1]
    state[NEXT] -= 1
    place, n_free = state[NEXT], state[N_FREE]
    candidates, excluded = listed[:place], listed[place + 1 : state[LISTED]]
    holders, count = levels.holders[depth + 1], np.int64(levels.counts[depth, place])
    search.chosen[n_chosen - 1] = names[listed[place]]
    if search.kind == ALL and n_chosen == search.max_size:
        write(search, count, n_chosen, n_free)
        return 0
    intersect(levels.holders[depth], columns[listed[place]], holders)

    if search.kind == MAXIMAL:
        # Look ahead: if all the candidates fit together, nothing smaller here can be maximal.
        together = levels.holders[depth + 2]
        total = count_all(holders, count, search.min_count, columns, candidates, together)
        if total:
            if not any_frequent(together, search.min_count, columns, excluded):
                for extra in range(place):
                    search.free[n_free + extra] = names[candidates[extra]]
                write(search, total, n_chosen, n_free + place)
            state[NEXT] = 0
            return 0
    if search.kind != ALL and any_in_all(holders, count, columns, excluded):
        return 0  # neither this itemset nor any below it is closed

    n_listed = 0
    for item in candidates:
        both = count_both(holders, columns[item])
        if both == count:
            search.free[n_free] = names[item]
            n_free += 1
        elif both >= search.min_count:
            insert(below, levels.counts[depth + 1], n_listed, item, both)
            n_listed += 1
    n_candidates = n_listed
    if search.kind != MAXIMAL or not (
        n_candidates or any_frequent(holders, search.min_count, columns, excluded)
    ):
        write(search, count, n_chosen, n_free)
    if not n_candidates or size_of(search, n_chosen, n_free) >= search.max_size:
        return 0

    if search.kind != ALL:
        # Weeding out the infrequent pays only if enough of the search lies below.
        weed = n_candidates >= (W4 if search.kind == MAXIMAL else W5)
        for item in excluded:
            if not weed or count_both(holders, columns[item]) >= search.min_count:
                below[n_listed] = item
                n_listed += 1
    state = levels.state[depth + 1]
    state[NEXT], state[LISTED], state[N_FREE] = n_candidates, n_listed, n_free
    return n_candidates


@kernel
def search_bits(
    search: Search, table: Table, columns: Array, branches: Array, n_chosen: int, n_free: int
) -> None:
    """Record the itemsets in the given branches of a table, one branch for each candidate."""
    n_items, n_words = columns.shape
    # Each level has fewer candidates and a lower count than the one above.
    deepest = min(table.n_candidates, len(table.rows.starts), search.max_size) + 3
    levels = Levels(
        np.empty((deepest, n_words), np.uint64),
        np.empty((deepest, n_items), np.uint32),
        np.empty((deepest, n_items), np.uint32),
        np.empty((deepest, 3), np.int64),
    )
    descend(search, table, columns, levels, branches, n_chosen, n_free)


@helper
def descend(
    search: Search,
    table: Table,
    columns: Array,
    levels: Levels,
    branches: Array,
    n_chosen: int,
    n_free: int,
) -> None:
    for word in range(columns.shape[1]):
        levels.holders[0, word] = ~np.uint64(0)
    for item in range(len(columns)):
        levels.items[0, item], levels.counts[0, item] = item, table.counts[item]
    top = levels.state[0]
    top[LISTED], top[N_FREE] = len(columns), n_free
    for branch in branches:
        top[NEXT], depth = branch + 1, 0
        while not must_end(search):
            if step(search, table.names, columns, levels, depth, n_chosen + depth + 1):
                depth += 1
            while depth and not levels.state[depth, NEXT]:
                depth -= 1
            if not depth:
                break


W4, W5 = 2, 4
