"""Quantities, which baskets do not keep: in a column of their own, or written beside an item."""

import re

from basketlab.errors import BasketlabError
from basketlab.notation import counted
from basketlab.reading.cells import cleaned, number_in
from basketlab.reading.wording import quoted

_NEGATIVE = re.compile(r"[-−(][\d.,]+\)?|[\d.,]+-")  # accountants write (1) or 1-
_COUNT = r"(?P<count>-?\d+([.,]\d+)?)"
_BEFORE = re.compile(rf"{_COUNT} ?[xX×] +(?P<name>.+)")
_AFTER = re.compile(rf"(?P<name>.*[^\d ]) +[x×] ?{_COUNT}")  # but not "frame 5 x 7"


def is_return(cell: str) -> bool:
    """Whether a quantity is 0 or less."""
    cell = cleaned(cell)
    return number_in(cell) == 0 or bool(_NEGATIVE.fullmatch(cell))


def quantity_note(title: str, returns: int) -> str:
    note = f"The quantities in {title!r} are not used."
    if returns:
        note += f" They are 0 or less in {counted(returns, 'row')}, and every row counts as bought."
    return note


def bare_names(items: set[str], quantities: bool | None, notes: list[str]) -> dict[str, str]:
    """Maps `2 x Latte` to `Latte`, where the number is a quantity. In `6 x Cola` it may not be."""
    if quantities is False:
        return {}
    marked = sorted(item for item in items if "x" in item or "X" in item or "×" in item)
    found = {i: match for i in marked if (match := _BEFORE.fullmatch(i) or _AFTER.fullmatch(i))}
    names = {item: match["name"] for item, match in found.items()}
    if not names:
        return {}
    plain = items.difference(names)
    # No product is called "1 x Latte", though timber is called "1 x 4".
    ones = any(match["count"] == "1" and match["name"][0].isalpha() for match in found.values())
    if not quantities and (plain or not ones):
        merges = len(plain.union(names.values())) < len(items)
        if not (merges or ones or len(names) > len(plain)):
            return {}
        others = f" Other items have none ({quoted(sorted(plain), 3)})." if plain else ""
        raise BasketlabError(
            f"Is the number in {quoted(names, 3)} a quantity?{others} Pass quantities=True to "
            "take it off, or quantities=False if it is part of the name."
        )
    first = next(iter(names))
    notes.append(
        f"Took the quantities off the items: {quoted([first])} is {quoted([names[first]])}."
    )
    if returns := [item for item, match in found.items() if is_return(match["count"])]:
        notes.append(f"A quantity of 0 or less still counts as bought: {quoted(returns, 3)}.")
    return names
