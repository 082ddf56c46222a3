"""Showing a message as HTML in a notebook, and as text anywhere else."""

import sys
from typing import Any


def notebook_shell() -> Any:
    """The running IPython, if there is one. Asking does not import it."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def show(text: str, rich: str, kind: str = "text/html") -> None:
    if notebook_shell() is None:
        print(text)
    else:
        from IPython.display import display

        display({"text/plain": text, kind: rich}, raw=True)
