"""The controls that the explorers share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

from basketlab.errors import BasketlabError
from basketlab.explorers.example import Example, as_text, from_text
from basketlab.explorers.scene import Scene, Step
from basketlab.explorers.screen import Screen, widgets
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


class Panel:
    """An explorer: a threshold, a basket editor, controls of its own, and a scene."""

    def __init__(self, example: Example, yours: bool) -> None:
        self.example, self.yours = example, yours
        self._screen: Screen | None = None
        self._changing = False
        self.threshold = slider("min count", int(example.min_count), min=1, max=self._highest())
        self.watch(self.threshold, self._use_threshold)

    def controls(self) -> list[Any]:
        """Rows of widgets. The editor's button joins the first."""
        raise NotImplementedError

    def scene(self) -> Scene:
        raise NotImplementedError

    def open(self) -> None:
        rows, editor = self.controls(), self._editor()

        def fold() -> None:
            editor.layout.display = None if editor.layout.display else "none"

        rows[0].children += (button("Edit the baskets", fold, icon="pencil"),)
        box = widgets().VBox([*rows, editor], layout={"margin": "0 0 6px 0"})
        with self.change():
            self._screen = Screen(self._best_scene, box.add_class("basketlab-controls"))

    def _best_scene(self) -> Scene:
        """Where the learner's function cannot run, say so above the worked example."""
        try:
            return self.scene()
        except BasketlabError as error:
            if not self.yours:
                raise
            self.yours = False
            try:
                return Scene(str(error), "Meanwhile, here is the right result.", self.scene().parts)
            finally:
                self.yours = True

    @contextmanager
    def change(self) -> Iterator[None]:
        """However many controls move inside this, the scene is drawn once, at the end."""
        screen = None if self._changing else self._screen
        was_changing, self._changing = self._changing, True
        try:
            yield
            if screen:
                screen.refresh()
        finally:
            self._changing = was_changing

    def watch(self, control: Any, first: Callable[[], object] = tuple) -> None:
        """Draw again when the control moves, after calling `first`."""

        def moved(_: object) -> None:
            with self.change():
                first()

        control.observe(moved, "value")

    def _highest(self) -> int:
        return max(*self.example.totals.values(), int(self.example.min_count)) + 1

    def _use_threshold(self) -> None:
        self.example = Example(self.example.baskets, self.threshold.value)

    def _editor(self) -> Any:
        text = as_text(self.example.baskets)
        lines = min(len(self.example.baskets) + 1, 11)
        area = widgets().Textarea(text, rows=lines, layout={"width": "95%"})
        advice = "One basket a line, with commas between its items."
        message = widgets().HTML(advice)

        def use() -> None:
            try:
                baskets = from_text(area.value, self.example.baskets)
                example = Example(baskets, self.threshold.value)
            except BasketlabError as error:
                message.value = f"<b>Not used.</b> {escape(str(error))}"
                return
            with self.change():
                self.example, message.value = example, advice
                self.threshold.max = self._highest()

        parts = [area, row(button("Use these baskets", use), message)]
        return widgets().VBox(parts, layout={"max_width": "640px", "display": "none"})


class SteppedPanel(Panel):
    """An explorer that tells a story one step at a time."""

    def __init__(self, example: Example, yours: bool) -> None:
        super().__init__(example, yours)
        self.position = slider("step", 1, min=1, max=1)
        self.watch(self.position)
        self.back = button("Back", lambda: self.go(self.position.value - 2), icon="arrow-left")
        self.next = button("Next", lambda: self.go(self.position.value), icon="arrow-right")
        self.next.button_style = "primary"

    def steps(self) -> Sequence[Step]:
        raise NotImplementedError

    def stepper(self) -> Any:
        return row(self.back, self.next, self.position, self.threshold)

    def go(self, index: int) -> None:
        self.position.value = index + 1

    def scene(self) -> Scene:
        steps = self.steps()
        if not steps:
            raise BasketlabError(
                f"No item is frequent at a minimum count of {self.threshold.value}."
            )
        # Whoever has reached the end wants to see how the end changes.
        at_end = 1 < self.position.value == self.position.max
        self.position.max = len(steps)
        if at_end:
            self.position.value = len(steps)
        self.back.disabled = self.position.value == 1
        self.next.disabled = self.position.value == len(steps)
        return steps[int(self.position.value) - 1]()
