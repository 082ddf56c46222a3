"""What the judge says of one answer. `check` and the feedback page show the same report."""

import re
from dataclasses import asdict, dataclass, field
from html import escape
from textwrap import indent
from typing import Any, Literal, Self

Status = Literal["right", "wrong", "not attempted"]


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def prose_html(text: str) -> str:
    """Plain text for a page. What stands between backticks is set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


@dataclass(frozen=True)
class GroupScore:
    """The points for one named group of cases."""

    name: str
    points: float
    max_points: float


@dataclass(frozen=True)
class Report:
    """Every text is plain, and needs escaping in a page, except `picture`."""

    exercise: str
    status: Status
    points: float
    max_points: float
    groups: list[GroupScore]
    headline: str
    call: str = ""  # code to paste that reproduces the smallest failure
    details: list[str] = field(default_factory=list)  # lines that are shown as they are laid out
    mistake: str = ""  # the name of the known mistake or slip, if the results match one
    advice: str = ""
    picture: str = ""

    def __post_init__(self) -> None:
        # A learner's string may hold half a surrogate pair, which no file or page can.
        vars(self).update(
            headline=_encodable(self.headline),
            details=list(map(_encodable, self.details)),
            picture=_encodable(self.picture),
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        groups: dict[str, Any] = {"groups": [GroupScore(**group) for group in data["groups"]]}
        return cls(**data | groups)

    @property
    def text(self) -> str:
        blocks = [self.call, "\n".join(self.details)]
        indented = [indent(block, "    ") for block in blocks if block]
        return "\n\n".join(filter(None, [self.headline, *indented, self.advice]))

    @property
    def html(self) -> str:
        """A fragment that loads nothing, and reads well on light and dark pages."""
        colour = {"right": "#2e9e5b", "wrong": "#e0701a", "not attempted": "#8a8a8a"}[self.status]
        pre = '<pre style="white-space:pre-wrap;margin:.6em 0 .6em 1em;background:none">{}</pre>'
        blocks = [block for block in (self.call, "\n".join(self.details)) if block]
        return (
            f'<div class="basketlab-report" style="border-left:4px solid {colour};'
            f'padding:.3em .8em"><b>{escape(self.headline)}</b>'
            + "".join(pre.format(escape(block)) for block in blocks)
            + self.picture
            + (f'<p style="margin:.6em 0 0">{prose_html(self.advice)}</p>' if self.advice else "")
            + "</div>"
        )
