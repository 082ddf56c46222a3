"""Buttons, sliders and rows of them, in the look that all explorers share."""

from collections.abc import Callable, Iterable
from typing import Any

from basketlab.explorers.screen import widgets
from basketlab.pictures.canvas import name_of
from basketlab.pictures.theme import ON_ITEM, colour_of
from basketlab.structures import Item


def button(text: str, action: Callable[[], object], **options: Any) -> Any:
    made = widgets().Button(description=text, layout={"width": "auto"}, **options)
    made.on_click(lambda _: action())
    return made


def row(*children: Any, label: str = "") -> Any:
    labels = [widgets().Label(label, layout={"min_width": "74px"})] if label else []
    return widgets().HBox([*labels, *children], layout={"flex_flow": "row wrap"})


def slider(label: str, value: float, **limits: float) -> Any:
    kind = widgets().IntSlider if isinstance(value, int) else widgets().FloatSlider
    look = {"style": {"description_width": "initial"}, "layout": {"margin": "2px 0 2px 12px"}}
    return kind(value, description=label, **look, **limits)


def decimal_of(control: Any) -> float:
    """A slider's value as it is shown. Its steps add up to such values as 0.7000000000000001."""
    return round(float(control.value), 9)


class ItemButtons:
    """A button for each item, in its colour. They are reused, as making widgets is slow."""

    def __init__(self, label: str, press: Callable[[Item], object]) -> None:
        self._press, self._items = press, list[Item]()
        self._buttons: list[Any] = []
        self.widget = row(label=label)

    def show(self, items: Iterable[Item], ticked: Iterable[Item] | None = None) -> None:
        """If some are `ticked`, the others lose their colour."""
        self._items = list(items)
        chosen = set(self._items if ticked is None else ticked)
        while len(self._buttons) < len(self._items):
            self._add_button()
        for item, made in zip(self._items, self._buttons, strict=False):
            with made.hold_sync(), made.style.hold_sync():
                made.description = name_of(item)
                made.icon = "check" if ticked is not None and item in chosen else ""
                made.style.button_color = colour_of(item) if item in chosen else None
                made.style.text_color = ON_ITEM if item in chosen else None
        self.widget.children = [self.widget.children[0], *self._buttons[: len(self._items)]]

    def _add_button(self) -> None:
        place = len(self._buttons)
        self._buttons.append(button("", lambda: self._press(self._items[place])))
