"""What a learner imports: the data structures, `check`, the pictures and the fast miner."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from basketlab.structures import Counts, Item, Itemset, Node, Rule, Tree

if TYPE_CHECKING:
    from basketlab.answers.carry import carry_over
    from basketlab.checking.check import check, summary
    from basketlab.checking.help import hint, solution
    from basketlab.mining import mine
    from basketlab.pictures import draw
    from basketlab.reading import read_baskets

__all__ = [
    "Counts",
    "Item",
    "Itemset",
    "Node",
    "Rule",
    "Tree",
    "carry_over",
    "check",
    "draw",
    "hint",
    "mine",
    "read_baskets",
    "solution",
    "summary",
]

# Loaded on first use, so that `import basketlab` never waits for matplotlib, pandas or Numba.
HOMES = {
    "carry_over": "answers.carry",
    "check": "checking.check",
    "summary": "checking.check",
    "hint": "checking.help",
    "solution": "checking.help",
    "mine": "mining",
    "draw": "pictures",
    "read_baskets": "reading",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in HOMES:
            raise AttributeError(f"basketlab has no {name!r}")
        return getattr(import_module(f"basketlab.{HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
