"""The feedback page: one file that loads nothing, runs nothing and shows no solution."""

from collections.abc import Callable
from functools import cache
from math import ceil
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template
from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer
from pygments.lexers.special import TextLexer

from basketlab.notation import counted
from basketlab_grader.grading.outcome import StudentResult, shown

TEMPLATE = Path(__file__).with_name("feedback.html.j2")
LONGEST_ANSWER = 20_000
_FORMATTER = HtmlFormatter(nowrap=True)


def feedback_page(result: StudentResult) -> str:
    """The whole page as HTML."""
    page = _template().render(result=result)
    # JSON lets a notebook hold half of a surrogate pair, which no file can.
    return page.encode(errors="replace").decode()


def clipped(answer: str) -> str:
    """As much of an answer as is worth keeping and showing. All of it is marked."""
    if len(answer) <= LONGEST_ANSWER:
        return answer
    note = "\n# ... the rest is too long to show here"
    return answer[: LONGEST_ANSWER - len(note)] + note


def template_in(path: Path, **filters: Callable[..., object]) -> Template:
    """A template that escapes all that it is given, and has `shown` among its filters."""
    environment = Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    environment.filters.update(filters, shown=shown)
    return environment.from_string(path.read_text(encoding="utf-8"))


@cache
def _template() -> Template:
    return template_in(TEMPLATE, listing=_listing, clipped=clipped, duration=_duration)


def _listing(code: str, coloured: bool) -> Markup:
    """Each line in a span of its own, to be numbered as tracebacks number it.

    Colouring is most of the cost of a page, so right answers, which are folded away, go without.
    """
    lexer = (PythonLexer if coloured else TextLexer)(stripnl=False)
    lines = highlight(code, lexer, _FORMATTER).split("\n")
    return Markup("".join(f'<span class="line">{line}\n</span>' for line in lines[:-1]))


def _duration(seconds: float) -> str:
    """Such as "1 day 3 hours 5 minutes"."""
    hours, minutes = divmod(ceil(seconds / 60), 60)
    parts = zip((*divmod(hours, 24), minutes), ("day", "hour", "minute"), strict=True)
    return " ".join(counted(count, unit) for count, unit in parts if count)
