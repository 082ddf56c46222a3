"""The search for dense baskets.

Each item has a *column*, with one bit for each basket. The baskets that hold an itemset are the
AND of its items' columns, and its count is the number of bits set: 64 baskets in one step.

The search goes depth first. Each level lists its *candidates*, commonest first, and takes them
from the last to the first. The items before the one taken are the candidates of the next level.
Those after it are *excluded*: an earlier branch has dealt with them. An itemset is closed if no
excluded item is in all of its baskets, and maximal if no item at all is frequent with it.
"""

from typing import NamedTuple

import numpy as np

from basketlab.mining.kernels.compiling import Array, helper, inlined, kernel, signed
from basketlab.mining.kernels.instructions import bits_set
from basketlab.mining.kernels.records import ALL, MAXIMAL, Search, must_end, size_of, write
from basketlab.mining.kernels.tables import Table

# The columns of `Levels.state`. A level's candidates are its items from FIRST up to NEXT, and its
# excluded items go on from there to END. N_FREE is how many items are free, all levels together.
FIRST, NEXT, END, N_FREE = 0, 1, 2, 3


class Levels(NamedTuple):
    """The search's stack. Each array has one row for each depth."""

    holders: Array  # a bitset of the baskets that hold the itemset
    items: Array  # free items, then candidates, then excluded items
    counts: Array  # of the itemset with each candidate
    state: Array


@helper
def count_both(holders: Array, column: Array) -> int:
    count = np.uint64(0)
    for word in range(len(holders)):
        count += bits_set(holders[word] & column[word])
    return signed(count)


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
    """The count with all the items added, or 0 if that is infrequent. The baskets go `into`."""
    intersect(holders, holders, into)
    for place in range(len(items) - 1, -1, -1):  # rarest first, to fail soonest
        count = count_both(into, columns[items[place]])
        if count < min_count:
            return 0
        intersect(into, columns[items[place]], into)
    return count


@helper
def list_frequent(
    holders: Array, min_count: int, columns: Array, items: Array, into: Array, counts: Array
) -> int:
    """List the items that are frequent in these baskets, commonest first. Returns how many."""
    length = 0
    for item in items:
        count = count_both(holders, columns[item])
        if count >= min_count:
            place = length
            while place and counts[place - 1] < count:
                into[place], counts[place] = into[place - 1], counts[place - 1]
                place -= 1
            into[place], counts[place] = item, count
            length += 1
    return length


@helper
def pass_down(holders: Array, min_count: int, columns: Array, excluded: Array, into: Array) -> int:
    """Copy the excluded items that may still matter, or all if `min_count` is 0."""
    length = 0
    for item in excluded:
        if not min_count or count_both(holders, columns[item]) >= min_count:
            into[length] = item
            length += 1
    return length


@helper
def set_free(search: Search, n_free: int, names: Array, items: Array) -> int:
    for item in items:
        search.free[n_free] = names[item]
        n_free += 1
    return n_free


@helper
def step(
    search: Search, names: Array, columns: Array, levels: Levels, depth: int, n_chosen: int
) -> bool:
    """Add a level's next candidate to the itemset. Returns whether there is a level below."""
    state, listed, min_count = levels.state[depth], levels.items[depth], search.min_count
    state[NEXT] -= 1
    place, n_free = state[NEXT], state[N_FREE]
    candidates, excluded = listed[state[FIRST] : place], listed[place + 1 : state[END]]
    holders, count = levels.holders[depth + 1], signed(levels.counts[depth, place])
    search.chosen[n_chosen - 1] = names[listed[place]]
    if search.kind == ALL and n_chosen == search.max_size:
        write(search, count, n_chosen, n_free)
        return False
    intersect(levels.holders[depth], columns[listed[place]], holders)

    if search.kind == MAXIMAL:
        # Look ahead: if all the candidates fit together, nothing smaller here can be maximal.
        together = levels.holders[depth + 2]
        total = count_all(holders, count, min_count, columns, candidates, together)
        if total:
            if not any_frequent(together, min_count, columns, excluded):
                write(search, total, n_chosen, set_free(search, n_free, names, candidates))
            state[NEXT] = state[FIRST]
            return False
    if search.kind != ALL and any_in_all(holders, count, columns, excluded):
        return False  # neither this itemset nor any below it is closed

    below, counts = levels.items[depth + 1], levels.counts[depth + 1]
    first, last = 0, list_frequent(holders, min_count, columns, candidates, below, counts)
    while first < last and counts[first] == count:
        first += 1
    n_free = set_free(search, n_free, names, below[:first])
    if search.kind != MAXIMAL or not (
        first < last or any_frequent(holders, min_count, columns, excluded)
    ):
        write(search, count, n_chosen, n_free)
    if first == last or size_of(search, n_chosen, n_free) >= search.max_size:
        return False

    state = levels.state[depth + 1]
    state[FIRST], state[NEXT], state[END], state[N_FREE] = first, last, last, n_free
    if search.kind != ALL:
        # Weeding out the infrequent pays only if enough of the search lies below.
        weed = last - first >= (2 if search.kind == MAXIMAL else 5)
        state[END] += pass_down(holders, min_count * weed, columns, excluded, below[last:])
    return True


@inlined
def top_level(table: Table, n_words: int, deepest: int, n_free: int) -> Levels:
    """A stack whose top lists the table's items, and holds all of its baskets."""
    n_items = len(table.names)
    levels = Levels(
        np.empty((deepest, n_words), np.uint64),
        np.empty((deepest, n_items), np.uint32),
        np.empty((deepest, n_items), np.uint32),
        np.empty((deepest, 4), np.int64),
    )
    for word in range(n_words):
        levels.holders[0, word] = ~np.uint64(0)
    for item in range(n_items):
        levels.items[0, item], levels.counts[0, item] = item, table.counts[item]
    levels.state[0, FIRST], levels.state[0, END], levels.state[0, N_FREE] = 0, n_items, n_free
    return levels


@kernel
def search_bits(
    search: Search, table: Table, columns: Array, branches: Array, n_chosen: int, n_free: int
) -> None:
    """Record the itemsets in the given branches of a table, one branch for each candidate."""
    # Each level has fewer candidates and a lower count than the one above.
    deepest = min(table.n_candidates, len(table.rows.starts), search.max_size) + 3
    levels = top_level(table, columns.shape[1], deepest, n_free)
    for branch in branches:
        levels.state[0, NEXT] = branch + 1
        depth = signed(0)  # a bare 0 would have Numba compile `step` twice
        while not must_end(search):
            depth += step(search, table.names, columns, levels, depth, n_chosen + depth + 1)
            while depth and levels.state[depth, NEXT] == levels.state[depth, FIRST]:
                depth -= 1
            if not depth:
                break
