"""What the text of a cell means: an item, a yes or no, a number, a date or a list."""

import ast
import csv
import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar

YES = {"1", "true", "t", "yes", "y", "x", "✓", "✔", "wahr", "vrai", "verdadero"}
NO = {"0", "false", "f", "no", "n", "falsch", "faux", "falso"}
MISSING = {"", "?", "-", "na", "n/a", "nan", "null", "none", "<na>", "#n/a"}

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?", re.I)
_DAY = r"\d{1,4}(?P<mark>[-/.])\d\d?(?P=mark)\d{1,4}|\d\d?[ -][a-z]{3}[ -]\d{2,4}"
_DATE = re.compile(rf"(?P<day>{_DAY})([ T]\d.*)?|\d\d?:\d\d(:\d\d)?( ?[ap]m)?", re.I)
_BRACKETS = re.compile(r"\[(.*)\]|\{(.*)\}|(?:c|frozenset|set)?\(\{?(.*?)\}?\)", re.S)
_INVISIBLE = {0: None, 0x200B: None, 0xFEFF: None, 0xA0: " ", 0x202F: " "}

Value = TypeVar("Value")


class Memo(dict[str, Value]):
    """Works out each distinct cell once. Files repeat a few cells millions of times."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self.function = function

    def __missing__(self, cell: str) -> Value:
        value = self[cell] = self.function(cell)
        return value


def cleaned(cell: str) -> str:
    """The cell without differences that nobody can see."""
    if cell.isascii():
        return cell.strip().strip("\0 ")
    return unicodedata.normalize("NFC", cell).translate(_INVISIBLE).strip()


def number_in(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_date(cell: str) -> bool:
    """Whether it is a date, a time or both."""
    return bool(_DATE.fullmatch(cell))


def day_of(cell: str) -> str:
    """A date without its time of day. Other text stays as it is."""
    match = _DATE.fullmatch(cell.strip())
    return (match["day"] or "") if match else cell


def amount_in(cell: str) -> float | None:
    """How many were bought, going by a cell of a one-hot or count table. None if it is unclear."""
    word = cleaned(cell).lower()
    if word in YES:
        return 1
    if word in NO or word in MISSING:
        return 0
    number = number_in(word)
    return None if number is None or number < 0 else number


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are labels that count up in even steps, as T100, T200, T300 do."""
    parts = [re.fullmatch(r"(\D*)(\d{1,18})[:.)]?", cell) for cell in cells]
    numbers = [int(part[2]) for part in parts if part]
    steps = {after - before for before, after in pairwise(numbers)}
    one_prefix = len({part[1] for part in parts if part}) == 1
    return all(parts) and one_prefix and len(steps) == 1 and min(steps) > 0


def is_bracketed(cell: str) -> bool:
    return bool(_BRACKETS.fullmatch(cell))


def members(cell: str, separator: str) -> list[str]:
    """The parts of `a,b`, `{a,b}` or `['a', 'b']`. Raises ValueError on a broken list."""
    cell = cell.strip()
    match = _BRACKETS.fullmatch(cell)
    inside = match[match.lastindex or 0].strip() if match else cell
    if match and inside.startswith(("[", "{", "(")):
        raise ValueError(cell)
    if match and inside.startswith(("'", '"')):
        return _quoted_members(inside)
    if match and f'{separator}"' in inside.replace(' "', '"'):
        return _partly_quoted_members(inside, separator)
    if not match and cell.startswith(("[", "{")) and not re.search(r"[\]}]", cell):
        raise ValueError(cell)
    return inside.split(None if separator == " " else separator)


def _partly_quoted_members(inside: str, separator: str) -> list[str]:
    """PostgreSQL writes `{jam,"whole milk"}`, with quotation marks only where it needs them."""
    try:
        return next(
            csv.reader([inside], delimiter=separator, escapechar="\\", skipinitialspace=True)
        )
    except csv.Error:
        raise ValueError(inside) from None


def _quoted_members(inside: str) -> list[str]:
    # Not one literal_eval: NumPy prints lists without commas, and Python would join the strings.
    quoted = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
    parts = re.findall(rf"{quoted}|[^\s,;]+", inside)
    try:
        return [_unquoted(part) for part in parts if part not in ("None", "nan")]
    except SyntaxError:
        raise ValueError(inside) from None


def _unquoted(part: str) -> str:
    if part[0] not in "'\"":
        return part
    plain = "\\" not in part and len(part) > 1 and part[-1] == part[0]
    return part[1:-1] if plain else str(ast.literal_eval(part))
