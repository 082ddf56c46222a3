"""What all kinds of question share: how one is shown, marked and worked through."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from html import escape
from typing import ClassVar

from basketlab.byhand.lottery import drawn_problem
from basketlab.byhand.problem import Problem
from basketlab.byhand.views import Shown, baskets_table
from basketlab.errors import BasketlabError
from basketlab.judging.comparison import Verdict
from basketlab.judging.report import Report, Status
from basketlab.pictures.scene import Html, Scene


class Practice(ABC):
    """A question on a table that `key` draws. `call` is the code that gives it again."""

    kind: ClassVar[str]
    title: ClassVar[str]
    notation: ClassVar[str]
    blank: ClassVar[str] = '""'  # the quotes that an answer goes between

    def __init__(self, key: str, size: str, call: str = "") -> None:
        self.key, self.size, self.call = f"{key}/{self.kind}/{size}", size, call
        self.problem = drawn_problem(self.key, size, self.suits)

    @staticmethod
    def suits(problem: Problem) -> bool:
        """Whether a table has something to teach about this kind of question."""
        return True

    def given(self) -> str:
        """What a learner needs to know besides the baskets."""
        return f"The minimum count is {self.problem.min_count}."

    @abstractmethod
    def tasks(self) -> dict[str, str]:
        """What is asked for, under the name by which `check` takes each answer."""

    @abstractmethod
    def reports(self, answers: Mapping[str, object]) -> Iterator[Report]:
        """A report on each task."""

    @abstractmethod
    def steps(self) -> Iterator[Scene]:
        """The worked solution."""

    def answer_key(self) -> list[Scene]:
        """What an examiner needs beside the sheet."""
        return list(self.steps())

    def check(self, **answers: object) -> Shown:
        """Mark your answers, each given as text under the name that the question uses."""
        if unknown := answers.keys() - self.tasks().keys():
            asked = ", ".join(self.tasks())
            raise BasketlabError(f"This question asks for {asked}, and not for {min(unknown)}.")
        reports = list(self.reports(answers))
        html = "".join(f'<div style="margin:.4em 0">{report.html}</div>' for report in reports)
        return Shown(html, "\n".join(report.text for report in reports))

    def solution(self) -> Shown:
        """The worked solution. Each step stays folded until you open it."""
        steps = list(self.steps())
        folded = (
            _folded(step.heading, Scene("", step.caption, step.parts)._repr_html_())
            for step in steps
        )
        return Shown("".join(folded), "\n".join(map(repr, steps)))

    def _template(self) -> str:
        blanks = "".join(f"    {name}={self.blank},\n" for name in self.tasks())
        return f"{self.call}.check(\n{blanks})"

    def _repr_html_(self) -> str:
        tasks = "".join(
            f"<li><b>{name}</b>: {escape(text)}</li>" for name, text in self.tasks().items()
        )
        marking = (
            f"<p>Copy this into a new cell and fill it in. {escape(self.notation)}</p>"
            f"<pre>{escape(self._template())}</pre>"
        )
        return (
            f"<div><b>{self.title} by hand.</b> {self.given()} "
            f"Run this cell again for another question.</div>{baskets_table(self.problem)}"
            f'<ul style="display:inline-block;vertical-align:top;max-width:38em">{tasks}</ul>'
            + _folded("Have your answer marked", marking)
            + _folded("Worked solution, step by step", self.solution().html)
        )

    def __repr__(self) -> str:
        rows = (f"{label}: {' '.join(row)}" for label, row in self.problem.rows.items())
        tasks = (f"{name}: {text}" for name, text in self.tasks().items())
        heading = f"{self.title} by hand. {self.given()}"
        return "\n".join([heading, *rows, *tasks, self._template()])


def _folded(summary: str, html: str) -> Html:
    return Html(
        f'<details style="margin:.3em 0"><summary style="cursor:pointer">{escape(summary)}'
        f'</summary><div style="margin-left:1.2em">{html}</div></details>'
    )


def report_of(name: str, verdict: Verdict, picture: str = "", advice: str = "") -> Report:
    status: Status
    said = verdict.headline or f"{name}."
    if verdict.share == 1:
        status, headline = "right", verdict.headline or f"Right: {said}"
    elif verdict.blank:
        status, headline = "not attempted", f"Not attempted: {said}"
    else:
        status, headline = "wrong", f"Not yet: {said}"
    return Report(
        name,
        status,
        verdict.share,
        1,
        [],
        headline,
        details=verdict.details,
        advice=advice,
        picture=picture,
    )
