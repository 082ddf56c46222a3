"""Pattern mining by hand: reading what people write on paper, and marking it fairly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from basketlab.byhand.kinds import practice
    from basketlab.byhand.paper import Paper, common_paper, personal_paper

__all__ = ["Paper", "common_paper", "personal_paper", "practice"]

if not TYPE_CHECKING:
    # Loaded on first use, so that grading another lesson does not wait for the pictures.
    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"basketlab.byhand has no {name!r}")
        home = "kinds" if name == "practice" else "paper"
        return getattr(import_module(f"{__name__}.{home}"), name)
