"""Reading the simple forms that results take, and saying what is wrong with any other."""

from math import isclose
from typing import Any

from basketlab.judging.comparison import WrongForm
from basketlab.judging.plain import Unknown
from basketlab.notation import as_python
from basketlab.structures import Item, Itemset


def described(value: Any) -> str:
    """A value and its kind, as in: the tuple ("a", "b")."""
    if value is None or isinstance(value, bool):
        return str(value)
    if isinstance(value, Unknown):
        return f"a {value.kind} object"
    kind = {str: "string", int: "number", float: "number"}.get(type(value), type(value).__name__)
    code = as_python(value)
    return f"the {kind} {code}" if len(code) < 50 else f"a {kind}"


def expect(value: Any, kinds: type | tuple[type, ...], wanted: str) -> Any:
    """The value, if it is of one of the kinds."""
    if not isinstance(value, kinds):
        raise WrongForm(f"gives {described(value)} where {wanted} should be")
    return value


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e300


def close(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=1e-9, abs_tol=1e-9)


def read_number(value: Any) -> float:
    number: float = value if is_number(value) else expect(value, (), "a number")
    return int(number) if number == int(number) else number


def read_item(value: Any) -> Item:
    if isinstance(value, float) and value.is_integer():  # as pandas leaves a column with gaps
        return int(value)
    return expect(value, (str, int), "a single item")


def read_items(value: Any) -> tuple[Item, ...]:
    """Items whose order matters."""
    return tuple(map(read_item, expect(value, (list, tuple), "a sequence of items in order")))


def read_itemset(value: Any) -> Itemset:
    return frozenset(map(read_item, expect(value, (set, frozenset), "an itemset (a frozenset)")))


def read_collection(value: Any, wanted: str) -> list[Any]:
    """The members of any container but a dict or a string."""
    return list(expect(value, (list, tuple, set, frozenset), wanted))


def read_row(value: Any, length: int, wanted: str) -> tuple[Any, ...]:
    """A tuple or list of a known length."""
    fits = isinstance(value, list | tuple) and len(value) == length
    return tuple(value if fits else expect(value, (), wanted))
