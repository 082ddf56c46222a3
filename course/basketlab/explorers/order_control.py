"""The control for the order of the items."""

from collections.abc import Iterable

from basketlab.explorers.controls import ItemButtons, button, row
from basketlab.explorers.panel import Panel
from basketlab.explorers.screen import widgets
from basketlab.notation import sorted_items
from basketlab.structures import Item


class OrderControl:
    """Buttons for three usual orders, and one for each item that moves it to the front."""

    def __init__(self, panel: Panel, order: Iterable[Item]) -> None:
        self._panel, self._order = panel, list(order)
        self._buttons = ItemButtons("Item order", lambda item: self._use([item, *self._order]))
        presets = row(
            widgets().Label(
                "Click an item to put it first, or sort by", layout={"margin": "2px 12px"}
            ),
            button("falling count", lambda: self._use(panel.example.items)),
            button("rising count", lambda: self._use(panel.example.items[::-1])),
            button("name", lambda: self._use(sorted_items(panel.example.items))),
        )
        self.widget = row(self._buttons.widget, presets)

    def current(self) -> list[Item]:
        """The order of all the items, which it also brings up to date on the buttons."""
        self._buttons.show(self._panel.example.header(self._order))
        return self._panel.example.ordered(self._order)

    def _use(self, order: Iterable[Item]) -> None:
        with self._panel.change():
            self._order = list(dict.fromkeys(order))
