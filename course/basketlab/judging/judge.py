"""From what an answer did on its cases to its points and the report on it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from basketlab.judging.calling import Outcome
from basketlab.judging.diagnosis import cause_of
from basketlab.judging.report import GroupScore, Report
from basketlab.judging.suite import Calls, Suite
from basketlab.judging.trial import Trial, comparison_named
from basketlab.notation import as_call

RAISES = "raises an error"
NO_ANSWER = "has no answer yet."


def judge(suite: Suite, outcomes: Sequence[Outcome]) -> Report:
    """Judge the outcomes of `call_all`. A case that has no outcome has failed."""
    comparison = comparison_named(suite.comparison)
    outcomes = outcomes or [Outcome("stopped", "gave no result")]
    cases = [*suite.cases, suite.cases[0]]
    called = [Trial(comparison, *pair) for pair in zip(cases, outcomes, strict=False)]
    trials = called[: len(suite.cases)]
    again = called[-1] if len(called) > len(trials) else None
    if len(trials) < len(suite.cases) and all(trial.passed for trial in trials):
        trials.append(Trial(comparison, cases[len(trials)], Outcome("stopped", "gave no result")))

    groups = _group_scores(suite, trials)
    failed = [trial for trial in trials if not trial.passed]
    if not failed:
        return _right(suite, trials[0], groups)

    points = round(sum(group.points for group in groups), 4)
    report = Report(suite.name, "wrong", points, suite.points, groups, "")
    first = trials[0]
    if first.outcome.kind == "blank" or all(trial.verdict.blank for trial in trials):
        why = first.outcome.text if first.outcome.kind == "blank" else first.verdict.headline
        headline = f"Not attempted: {why or f'{suite.name} {NO_ANSWER}'}"
        return replace(report, status="not attempted", headline=headline)

    shown = _smallest(suite, failed)
    cause = cause_of(suite, trials, again, shown)
    return replace(_counterexample(suite, shown, report), mistake=cause.name, advice=cause.advice)


def small_then_large(suite: Suite, run: Callable[[Calls], list[Outcome]]) -> list[Outcome]:
    """The outcomes to judge, where `run` does `call_all` on the answer.

    The large cases are run only once the small ones pass: a wrong answer often takes all the time
    allowed on a large case, which then cannot count.
    """
    calls = suite.calls
    small = sum(not case.large for case in suite.cases)
    large = len(suite.cases) - small
    if not small or not large:
        return run(calls)
    first = run(replace(calls, arguments=calls.arguments[:small]))
    if len(first) <= small:  # it ended early
        return first
    *first, again = first
    comparison = comparison_named(suite.comparison)
    trials = [Trial(comparison, *pair) for pair in zip(suite.cases, first, strict=False)]
    later = []
    if _right_when_small(suite, trials):
        later = run(replace(calls, arguments=calls.arguments[small:]))
    later += [Outcome("raised", "It was not run on this case.")] * large
    return [*first, *later[:large], again]


def _right(suite: Suite, first: Trial, groups: list[GroupScore]) -> Report:
    tested = f" all {len(suite.cases)} cases" if len(suite.cases) > 1 else ""
    headline, picture = f"Right: {suite.name} passes{tested}.", ""
    if first.verdict.headline:
        headline = first.verdict.headline
        picture = first.comparison.picture(first.arguments, first.expected, first.got)
    return Report(
        suite.name, "right", suite.points, suite.points, groups, headline, picture=picture
    )


def _right_when_small(suite: Suite, trials: Sequence[Trial]) -> bool:
    """The points for speed are for an answer that is right on the ordinary cases."""
    ordinary = {group.name for group in suite.groups if not group.boundary}
    return all(t.passed for t in trials if t.case.group in ordinary and not t.case.large)


def _group_scores(suite: Suite, trials: Sequence[Trial]) -> list[GroupScore]:
    shares = dict.fromkeys((group.name for group in suite.groups), 1.0)
    for number, case in enumerate(suite.cases):
        share = trials[number].verdict.share if number < len(trials) else 0
        shares[case.group] = min(shares[case.group], share)
    if not _right_when_small(suite, trials):
        shares |= {case.group: 0 for case in suite.cases if case.large}
    # Doing nothing is often right at a boundary, and must earn nothing.
    earned = any(shares[group.name] >= 1 for group in suite.groups if not group.boundary)
    return [
        GroupScore(
            group.name,
            group.points * shares[group.name] if earned or not group.boundary else 0,
            group.points,
        )
        for group in suite.groups
    ]


def _smallest(suite: Suite, failed: list[Trial]) -> Trial:
    """An ordinary case if one fails, since an empty input seldom shows a general fault."""
    boundary = {group.name for group in suite.groups if group.boundary}
    return min(
        failed, key=lambda t: (t.case.large, t.case.group in boundary, len(t.case.arguments))
    )


def _counterexample(suite: Suite, trial: Trial, report: Report) -> Report:
    comparison, outcome, verdict = trial.comparison, trial.outcome, trial.verdict
    details, picture = verdict.details, ""
    if outcome.kind == "refused":
        return replace(report, headline=f"Not allowed: {outcome.text}")
    if outcome.kind in ("raised", "blank"):
        what, details = RAISES, outcome.text.splitlines()
    elif outcome.kind == "stopped":
        what = outcome.text
    elif outcome.changed_arguments:
        what = "changes an argument that it was given"
    elif not trial.readable:
        what = str(trial.got)
    else:
        what = "gives a wrong result"
        picture = comparison.picture(trial.arguments, trial.expected, trial.got)

    if comparison.shows_results and not outcome.changed_arguments:
        if trial.readable:
            sides = comparison.sides(trial.arguments, trial.expected, trial.got)
            details = [*sides, *([""] if details else []), *details]
        else:
            right = comparison.show(trial.expected)
            details = [*details, *([""] if details else []), f"right:      {right}"]
    call = "" if suite.variables else as_call(suite.name, trial.arguments, suite.in_place)
    headline = verdict.headline or f"{suite.name} {what}."
    return replace(
        report, headline=f"Not yet: {headline}", call=call, details=details, picture=picture
    )
