"""`hint` and `solution`."""

from collections import Counter
from pathlib import Path

from basketlab.checking.showing import show
from basketlab.checking.store import released_solution, suite_named
from basketlab.judging.report import prose_html

_asked: Counter[str] = Counter()


def hint(name: str) -> None:
    """Show a hint for an exercise. Each call adds the next, from a nudge to an outline."""
    suite = suite_named(name)
    _asked[suite.name] += 1
    hints = suite.hints[: _asked[suite.name]]
    lines = [f"Hint {n} of {len(suite.hints)}. {text}" for n, text in enumerate(hints, 1)]
    if len(hints) < len(suite.hints):
        lines.append("Run this again for the next hint.")
    _say(lines or [f"{suite.name} has no hints."])


def solution(name: str) -> None:
    """Show an exercise's model answer with its reasoning, if it has been released."""
    name = suite_named(name).name
    released = released_solution(name, Path())
    if released is None:
        _say([f'The model answer to {name} has not been released. Try hint("{name}").'])
        return
    text = f"```python\n{released.source.strip()}\n```\n\n{released.reasoning}"
    show(text, text, "text/markdown")


def _say(lines: list[str]) -> None:
    show("\n".join(lines), "".join(f"<p>{prose_html(line)}</p>" for line in lines))
