"""Marking one exercise of one notebook, as fairly as it can be read."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import blake2b

from basketlab.answers.needs import Needs, needs_of
from basketlab.answers.program import Program
from basketlab.answers.statements import Statement
from basketlab.judging.calling import Outcome
from basketlab.judging.judge import judge, small_then_large
from basketlab.judging.report import Report
from basketlab.judging.suite import Suite, prerequisites
from basketlab_grader.marking.attempt import Attempt
from basketlab_grader.marking.job import Reference
from basketlab_grader.sandbox.box import Sandbox

_REMEMBERED = 64  # reports for each exercise


@dataclass
class Judge:
    """Judges for one suite. Most right answers give the very same results, so it remembers."""

    suite: Suite
    reports: dict[bytes, Report] = field(default_factory=dict)

    def __call__(self, outcomes: Sequence[Outcome]) -> Report:
        key = blake2b(json.dumps(outcomes).encode()).digest()
        report = self.reports.pop(key, None) or judge(self.suite, outcomes)
        self.reports[key] = report
        if len(self.reports) > _REMEMBERED:
            del self.reports[next(iter(self.reports))]
        return report


@dataclass(frozen=True)
class Result:
    """The report that counts, with the attempt behind it if any code was run."""

    report: Report
    attempt: Attempt | None = None
    outcomes: Sequence[Outcome] = ()

    @property
    def substituted(self) -> Sequence[str]:
        return self.attempt.substituted if self.attempt else ()


@dataclass
class Trouble:
    """What has gone wrong so far in one notebook, so that it need not be run to go wrong again."""

    faulty: set[str] = field(default_factory=set)  # answers that were not right by themselves
    fatal: dict[Statement, str] = field(default_factory=dict)  # what ended a child, and how


def mark_exercise(
    judge: Judge,
    program: Program,
    references: Mapping[str, Reference],
    sandbox: Sandbox,
    trouble: Trouble,
) -> Result:
    """The best of the tries: as it was written, and with model answers for its prerequisites."""
    suite = judge.suite
    if not program.definition(suite.name):
        return Result(_missing(judge, program))
    attempts: Iterable[Attempt] = _attempts(suite, program, references)
    if not trouble.faulty.isdisjoint(suite.builds_on):
        # A try without the faulty answers goes first: with them it would fail, perhaps slowly.
        attempts = sorted(attempts, key=lambda each: trouble.faulty.isdisjoint(each.substituted))
    results = []
    for attempt in attempts:
        outcomes = small_then_large(suite, partial(attempt.outcomes, sandbox, trouble.fatal))
        if attempt.references:  # which the answer could print
            outcomes = [outcome._replace(printed="") for outcome in outcomes]
        results.append(Result(judge(outcomes), attempt, outcomes))
        if results[-1].report.status == "right" or not program.is_answered(suite.name):
            break
    best = max(results, key=lambda result: (result.report.points, not result.substituted))
    if best.substituted or best.report.status != "right":
        trouble.faulty.add(suite.name)
    if best.substituted:
        return replace(best, report=_with_help(best.report, best.substituted))
    if best.report.status == "not attempted" and _syntax_error(suite.name, program):
        return Result(_missing(judge, program))
    return best


def _attempts(
    suite: Suite, program: Program, references: Mapping[str, Reference]
) -> Iterator[Attempt]:
    """The tries that differ, with the student's own prerequisites and then with model answers."""
    names = suite.variables or [suite.name]
    earlier = prerequisites(suite.builds_on, {n: each.builds_on for n, each in references.items()})
    allowed = (earlier & references.keys()) - {suite.name}
    carried = {name for name in allowed if references[name].carried}
    tried: list[tuple[Needs, list[str]]] = []
    for given in (set[str](), allowed):
        for as_checked in (True, False):
            needs = needs_of(program, names, given, as_checked)
            substituted = sorted(given & needs.reads)
            asked_for = carried & {text for each in needs.statements for text in each.strings}
            if (needs, substituted) not in tried and not _only_carried(given, substituted, program):
                tried.append((needs, substituted))
                models = {name: references[name] for name in {*substituted, *asked_for}}
                yield Attempt(program, needs, models, substituted)


def _only_carried(given: set[str], substituted: list[str], program: Program) -> bool:
    """Whether help would change nothing, since the answer had these model answers already."""
    definitions = ((name, program.definition(name)) for name in substituted)
    return bool(given) and all(
        statement and name in statement.strings and statement.reads == {"carry_over"}
        for name, statement in definitions
    )


def _with_help(report: Report, names: Sequence[str]) -> Report:
    """Nothing that such a run gave back is shown, as it could spell out a model answer."""
    if report.status != "right":
        headline = f"Not yet: {report.exercise} still fails on some cases."
        report = replace(report, headline=headline, details=[], picture="")
    note = (
        f"This was marked with the model answer in place of your {', '.join(names)}, "
        "so that a fault there costs you only once."
    )
    return replace(report, advice=f"{report.advice} {note}".strip())


def _syntax_error(name: str, program: Program) -> SyntaxError | None:
    return next(filter(None, (program.broken.get(c.number) for c in program.cells_for(name))), None)


def _missing(judge: Judge, program: Program) -> Report:
    name = judge.suite.name
    report = judge([Outcome("blank", f"the notebook does not define {name}.")])
    if (error := _syntax_error(name, program)) is None:
        return report
    return replace(
        report,
        status="wrong",
        headline=f"Not yet: the cell of {name} has a syntax error, so it could not be run.",
        details=[f"line {error.lineno}: {(error.text or '').strip()[:200]}", error.msg],
    )
