"""Putting controls and their picture in a cell's output.

The picture is an ordinary output that is replaced in place, and not part of a widget. So it is
saved with the notebook, shows with no kernel, and can never pile up.
"""

import os
from collections.abc import Callable
from typing import Any

from basketlab.errors import BasketlabError
from basketlab.explorers.scene import Scene

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def grading() -> bool:
    """Whether nbgrader is running the notebook, with nobody there to look."""
    return bool(os.environ.get("NBGRADER_EXECUTION"))


def show(value: object) -> None:
    from IPython.display import display

    display(value)


def show_controls(widget: Any) -> None:
    """Where no kernel runs, the controls give way to one line in place of their long repr."""
    from IPython.display import display

    view = widget._repr_mimebundle_()[WIDGET_VIEW]
    display(
        {WIDGET_VIEW: view, "text/plain": "Run this cell in Jupyter to use its controls."}, raw=True
    )


class Screen:
    """One output, which shows whatever `scene()` gives at each `refresh`."""

    def __init__(self, scene: Callable[[], object]) -> None:
        from IPython.display import DisplayHandle

        self._scene = scene
        self._handle = DisplayHandle()
        self._handle.display(self._current())

    def refresh(self) -> None:
        self._handle.update(self._current())

    def _current(self) -> object:
        try:
            return self._scene()
        except BasketlabError as error:
            return Scene("", str(error))
