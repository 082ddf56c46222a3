"""Items become numbers.

Python takes some 40 ns to look an item up in a dict, which is longer than most searches take for
each item. So these kernels walk the baskets themselves, through the functions of Python's stable
C interface, and keep the answers in a memo. An object is known here by its address.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import types

from basketlab.mining.kernels.compiling import Array, helper, locked_kernel
from basketlab.mining.kernels.tables import Rows


def _from_python(name: str, n_arguments: int, returns: Any = types.intp) -> Any:
    return types.ExternalFunction(name, returns(*[types.intp] * n_arguments))


# On an error, those that return an object give 0, and those that return a number give -1.
element = _from_python("PyList_GetItem", 2)  # the only one whose result need not be released
as_list = _from_python("PySequence_List", 1)
look_up = _from_python("PyObject_GetItem", 2)
type_of = _from_python("PyObject_Type", 1)
length_of = _from_python("PyObject_Size", 1)
value_of = _from_python("PyLong_AsSsize_t", 1)
keep = _from_python("Py_IncRef", 1, types.void)
release = _from_python("Py_DecRef", 1, types.void)  # both ignore 0
clear_error = _from_python("PyErr_Clear", 0, types.void)

# The kinds of basket that can be walked without running any of the caller's code.
PLAIN = (id(list), id(tuple), id(set), id(frozenset))
KEY, NUMBER = 0, 1  # the columns of the memo
COUNT, LAST_BASKET = 0, 1  # the columns of `seen`


class Numbering(NamedTuple):
    """The numbers given so far."""

    numbers: int  # a dict that gives a new item the next number
    memo: Array
    seen: Array  # for each number, its count and the last basket that held it
    by_value: bool  # whether the memo should know integers by their value, not their address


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
def number_of(item: int, numbers: int) -> int:
    """Ask the dict. Gives -1 for an item that has no hash."""
    keep(item)
    answer = look_up(numbers, item)
    number: int = value_of(answer) if answer else -1
    release(answer)
    release(item)
    return number


@helper
def list_of(basket: int, list_type: int) -> int:
    """A list of the basket's items, which the caller must release."""
    kind = type_of(basket)
    release(kind)
    if kind != list_type:
        return int(as_list(basket))
    keep(basket)
    return basket


@helper
def write_row(basket: int, row: int, numbering: Numbering, into: Rows) -> bool:
    """Write a list of items as one row, without repeats. Returns whether that worked."""
    numbers, memo, seen, by_value = numbering
    end = into.starts[row]
    for place in range(length_of(basket)):
        item = element(basket, place)
        value = value_of(item) if by_value else -1
        is_value = 0 <= value < 1 << 60
        if by_value and not is_value:
            clear_error()
        # Odd keys are values and even ones are addresses, which lie 16 bytes apart.
        key = 2 * value + 1 if is_value else item >> 4 << 1
        entry = memo[np.uint64((key >> 1 ^ key >> 17) & len(memo) - 1)]
        number = np.uint64(entry[NUMBER] if entry[KEY] == key else number_of(item, numbers))
        if not item or number >= np.uint64(len(seen)) or end == len(into.items):
            return False
        if not seen[number, COUNT] and not entry[KEY]:
            # The dict now keeps this very object, so no other can come to have its address.
            entry[KEY], entry[NUMBER] = key, number
        if seen[number, LAST_BASKET] != row + 1:
            seen[number, LAST_BASKET] = row + 1
            seen[number, COUNT] += 1
            into.items[np.uint64(end)] = number
            end += 1
    into.starts[row + 1] = end
    return basket != 0


@locked_kernel
def number_items(baskets: int, list_type: int, numbering: Numbering, into: Rows) -> int:
    """Write a list of baskets as rows of numbers, and return how many could be read."""
    for row in range(len(into.starts) - 1):
        basket = list_of(element(baskets, row), list_type)
        written = write_row(basket, row, numbering, into)
        release(basket)
        if not written:
            clear_error()
            return row
    return len(into.starts) - 1
