"""What goes into marking, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from basketlab.judging.report import Report
from basketlab.judging.suite import Suite


@dataclass(frozen=True)
class Reference:
    """The model answer to a prerequisite, with all that it needs to run."""

    source: str
    carried: bool  # it is from an earlier lesson, so that `carry_over` may give it
    builds_on: list[str]  # nothing if it is carried, since its source then holds all of that


@dataclass(frozen=True)
class Job:
    """One submission, to be marked on all or some of an assignment's exercises."""

    key: Any  # the caller's own, handed back in the result
    folder: Path
    assignment: str
    suites: Sequence[Suite]
    references: Mapping[str, Reference]


@dataclass(frozen=True)
class Marked:
    """If there is a `problem`, it is a sentence on why nothing could be marked."""

    key: Any
    notebook: Path | None = None
    reports: dict[str, Report] = field(default_factory=dict)  # by exercise
    code: dict[str, str] = field(default_factory=dict)  # by exercise: the code that was marked
    written: dict[str, str] = field(default_factory=dict)  # by grade id: each answer cell's text
    values: dict[str, str] = field(default_factory=dict)  # by variable: its packed value
    repairs: list[str] = field(default_factory=list)
    problem: str = ""
    retry: bool = False  # the problem lies with this machine and not with the submission
