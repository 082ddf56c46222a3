"""Items become numbers.

Python takes some 40 ns to look an item up in a dict, which is longer than most searches take for
each item. So these kernels walk the baskets themselves, through the functions of Python's stable
C interface, and remember recent answers in a memo. An object is known here by its address.
"""

import numpy as np
from numba import types

from basketlab.mining.kernels.compiling import Array, helper, locked_kernel

# Those that return an object give 0 on an error, and those that return a number give -1.
_object = _number = types.intp
element = types.ExternalFunction("PyList_GetItem", _object(_object, _number))  # only lent to us
as_list = types.ExternalFunction("PySequence_List", _object(_object))
look_up = types.ExternalFunction("PyObject_GetItem", _object(_object, _object))
type_of = types.ExternalFunction("PyObject_Type", _object(_object))
length_of = types.ExternalFunction("PyObject_Size", _number(_object))
value_of = types.ExternalFunction("PyLong_AsSsize_t", _number(_object))
keep = types.ExternalFunction("Py_IncRef", types.void(_object))
release = types.ExternalFunction("Py_DecRef", types.void(_object))  # both ignore 0
clear_error = types.ExternalFunction("PyErr_Clear", types.void())

# The kinds of basket that can be walked without running any of the caller's code.
PLAIN = (id(list), id(tuple), id(set), id(frozenset))
KEY, NUMBER, OBJECT = 0, 1, 2  # the columns of the memo
COUNT, LAST_BASKET = 0, 1  # the columns of `seen`


@locked_kernel
def total_length(baskets: int, plain: tuple[int, ...]) -> int:
    """How many items a list of baskets holds, or -1 if some basket is not of a plain kind."""
    total = 0
    for place in range(length_of(baskets)):
        basket = element(baskets, place)
        kind = type_of(basket)
        release(kind)
        if kind != plain[0] and kind != plain[1] and kind != plain[2] and kind != plain[3]:
            return -1
        total += length_of(basket)
    return total


@helper
def remember(item: int, key: int, numbers: int, entry: Array) -> None:
    """Ask the dict for an item's number. The memo keeps the item, so its address is not reused."""
    keep(item)
    release(entry[OBJECT])
    number = look_up(numbers, item)
    entry[KEY], entry[NUMBER], entry[OBJECT] = key, value_of(number) if number else -1, item
    release(number)


@helper
def list_of(basket: int, list_type: int) -> int:
    """A list of the basket's items, which the caller must release."""
    kind = type_of(basket)
    release(kind)
    if kind != list_type:
        return as_list(basket)
    keep(basket)
    return basket


@helper
def walk(
    baskets: int,
    numbers: int,
    list_type: int,
    memo: Array,
    starts: Array,
    items: Array,
    seen: Array,
) -> int:
    end, integers = 0, True
    for row in range(len(starts) - 1):
        basket = list_of(element(baskets, row), list_type)
        for place in range(length_of(basket)):
            item = element(basket, place)
            # Equal integers are often separate objects, so they go by value while that works.
            value = value_of(item) if integers else -1
            if integers and not 0 <= value < 1 << 60:
                integers = False
                clear_error()
            key = 2 * value + 1 if integers else item >> 4 << 1  # objects lie 16 bytes apart
            entry = memo[np.uint64((key >> 1 ^ key >> 16) & len(memo) - 1)]
            if entry[KEY] != key:
                remember(item, key, numbers, entry)
            number = np.uint64(entry[NUMBER])
            if not item or number >= np.uint64(len(seen)) or end == len(items):
                release(basket)
                return row
            if seen[number, LAST_BASKET] != row + 1:
                seen[number, LAST_BASKET] = row + 1
                seen[number, COUNT] += 1
                items[np.uint64(end)] = number
                end += 1
        release(basket)
        if not basket:
            return row
        starts[row + 1] = end
    return len(starts) - 1


@locked_kernel
def number_items(
    baskets: int,
    numbers: int,
    list_type: int,
    memo: Array,
    starts: Array,
    items: Array,
    seen: Array,
) -> int:
    """Write the baskets to `starts` and `items`, and return how many could be read.

    `numbers` is a dict that gives a new item the next number. For each number, `seen` gets the
    count and the last basket that held it, so that a repeat in one basket counts once.
    """
    done = walk(baskets, numbers, list_type, memo, starts, items, seen)
    clear_error()
    for slot in range(len(memo)):
        release(memo[slot, OBJECT])
    return done
