"""The outcome of guessing: how to turn a table's rows into baskets."""

from dataclasses import dataclass, field

from basketlab.reading.columns import Column


@dataclass
class Plan:
    layout: str
    item: list[Column]
    basket: list[Column] = field(default_factory=list)  # if none, each row is a basket
    open_ended: bool = False  # items run on from the first item column to the end of the row
    item_separator: str = ","
    padding: str = ""  # a word that fills the cells after a basket's last item
    # A guessed basket column is trusted only while these stay the same within each basket.
    witnesses: list[Column] = field(default_factory=list)
    # Cells that were guessed to be lists are trusted only while no value of these repeats.
    ids: list[Column] = field(default_factory=list)
