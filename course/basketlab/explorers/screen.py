"""Putting controls and their picture in a cell's output.

The live picture is a widget, whose content is replaced in place. Under it lies a copy of its first
state as an ordinary output, which the widget hides. So a page with no kernel still has a picture.
"""

import os
import secrets
from collections.abc import Callable
from typing import Any, Protocol

from basketlab.errors import BasketlabError
from basketlab.pictures.scene import Scene
from basketlab.pictures.theme import GREY

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_STILL_NOTE = f'<p style="color:{GREY}">Run this cell in Jupyter to use its controls.</p>'
# A widget's text is set for one-line labels, and ours is prose.
_LIVE_STYLE = (
    ".basketlab-live .widget-html-content{line-height:1.5!important;font-size:14px;min-width:0}"
)


class Displayable(Protocol):
    def _repr_html_(self) -> str: ...


def widgets() -> Any:
    """ipywidgets, loaded only once an explorer opens."""
    import ipywidgets

    return ipywidgets


def grading() -> bool:
    """Whether nbgrader is running the notebook, with nobody there to look."""
    return bool(os.environ.get("NBGRADER_EXECUTION"))


def show(value: object) -> None:
    from IPython.display import display

    display(value)


def show_controls(widget: Any) -> None:
    """Where no kernel runs, the controls leave nothing behind, and not their long repr."""
    from IPython.display import display

    view = widget._repr_mimebundle_()[WIDGET_VIEW]
    display({WIDGET_VIEW: view, "text/plain": ""}, raw=True)


class Screen:
    """Shows whatever `scene()` gives at each `refresh`, under the controls."""

    def __init__(self, scene: Callable[[], Displayable], controls: Any) -> None:
        from IPython.display import display

        self._scene, still = scene, f"basketlab-still-{secrets.token_hex(4)}"
        self._style = f"<style>.{still}{{display:none}}{_LIVE_STYLE}</style>"
        first = self._current()
        self._live = widgets().HTML(self._style + first._repr_html_()).add_class("basketlab-live")
        show_controls(widgets().VBox([controls, self._live]))
        page = f'<div class="{still}">{_STILL_NOTE}{first._repr_html_()}</div>'
        display({"text/html": page, "text/plain": repr(first)}, raw=True)

    def refresh(self) -> None:
        self._live.value = self._style + self._current()._repr_html_()

    def _current(self) -> Displayable:
        try:
            return self._scene()
        except BasketlabError as error:
            return Scene("", str(error))
