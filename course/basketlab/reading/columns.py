"""What a column is for, going by its name and by its first cells."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from basketlab.reading.cells import MISSING, amount_in, is_bracketed, is_date, is_number
from basketlab.reading.grid import MOSTLY

_ID = "(id|ids|no|nr|num|number|nummer|numero|code|key|ref)"
_BASKET = (
    "(transactions?|trans|txn|trx|order|invoice|bill|baskets?|receipt|ticket|cart|session|visit"
    "|purchase|sale|pedido|factura|commande|facture|bestell(ung)?|bon|transaksi|transaccion)"
)
_ITEM = (
    "(item|product|article|artikel|produkt|produit|producto|produto|produk|prodotto|goods"
    "|itemset|movie)s?"
)
# The first pattern that fits the letters and digits of a name gives its role.
_ROLES = {
    "basket": f"{_BASKET}{_ID}?|{_ID}{_BASKET}|tid",
    "row": f"(row|s|sr|sl|serial)?{_ID}|index|row|seq|unnamed0",
    "person": f"(customer|cust|member|user|client|household|shopper|person|student|kunde){_ID}?"
    "|(customer|user)?name",
    "item": f"(listof|purchased)?{_ITEM}(name|description|desc|detail|title|list|bought|purchased)?"
    f"|(lineitem|nama|nombre|nom){_ITEM}|lineitemname|listofitemids",
    "label": "description|title",
    "code": f"({_ITEM}|stock){_ID}|{_ID}{_ITEM}|sku|upc|ean|barcode",
    "slot": rf"({_ITEM}|col|column|unnamed|v|x)\d+",
    "day": f"({_BASKET})?(date|datetime|timestamp|datum|fecha)",
    "place": f"(store|shop|branch|till){_ID}?",
    "quantity": "(lineitem|item)?(quantity|qty)|menge|cantidad",
    "detail": "time|day|month|year|weekday|(unit)?price|amount|(grand|row)?total|sum|count|size"
    "|country|notes?|comments?|remarks?",
}


def role_of(name: str) -> str:
    """One of the roles above, or nothing for a name that says nothing."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
    return next((role for role, words in _ROLES.items() if re.fullmatch(words, letters)), "")


@dataclass(eq=False)
class Column:
    """One column of the sample. `cells` has a cleaned cell for every row."""

    index: int
    name: str
    cells: list[str]

    @property
    def title(self) -> str:
        """What the `basket` and `item` arguments can call it."""
        return self.name or str(self.index + 1)

    @cached_property
    def role(self) -> str:
        return role_of(self.name)

    @cached_property
    def values(self) -> set[str]:
        return {cell for cell in set(self.cells) if cell.lower() not in MISSING}

    @cached_property
    def amounts(self) -> set[float | None]:
        return set(map(amount_in, set(self.cells)))

    @property
    def distinct(self) -> bool:
        return len(set(self.cells)) == len(self.cells)

    @property
    def flags(self) -> bool:
        return self.amounts <= {0, 1}

    @property
    def numeric(self) -> bool:
        return bool(self.values) and all(map(is_number, self.values))

    @property
    def dates(self) -> bool:
        return bool(self.values) and all(map(is_date, self.values))

    @property
    def bracketed(self) -> bool:
        return sum(map(is_bracketed, self.values)) > MOSTLY * len(self.values)

    def share_with(self, mark: str) -> float:
        """The share of the distinct values that hold the mark."""
        return sum(mark in value for value in self.values) / max(1, len(self.values))


def with_role(columns: list[Column], *roles: str) -> list[Column]:
    return [column for column in columns if column.role in roles]


def without(columns: list[Column], unwanted: list[Column]) -> list[Column]:
    taken = set(unwanted)  # a one-hot table has thousands
    return [column for column in columns if column not in taken]
