"""What every explorer is built on: a threshold, a basket editor and a scene that follows them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

from basketlab.errors import BasketlabError
from basketlab.explorers.basket_text import as_text, from_text
from basketlab.explorers.controls import button, row, slider
from basketlab.explorers.example import Example
from basketlab.explorers.screen import Screen, widgets
from basketlab.pictures.scene import Scene, Step


class Panel(ABC):
    """An explorer: a threshold, a basket editor, controls of its own, and a scene."""

    def __init__(self, example: Example, yours: bool) -> None:
        self.example, self.yours = example, yours
        self._screen: Screen | None = None
        self._changing = False
        self.threshold = slider("min count", int(example.min_count), min=1, max=self._highest())
        self.watch(self.threshold, self._use_threshold)

    @abstractmethod
    def controls(self) -> list[Any]:
        """Rows of widgets. The editor's button joins the first."""

    @abstractmethod
    def scene(self) -> Scene:
        """What to show for the controls as they stand."""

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

    def watch(self, control: Any, first: Callable[[], object] = lambda: None) -> None:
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

    @abstractmethod
    def steps(self) -> Sequence[Step]:
        """The story for the controls as they stand. Only the step in view is drawn."""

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
