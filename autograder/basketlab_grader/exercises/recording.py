"""From an exercise's definition and a seed to its suite: cases with their results, as data."""

import json
from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random
from typing import Any

from basketlab.errors import BasketlabError
from basketlab.judging.calling import Outcome, call_all
from basketlab.judging.plain import pack, unpack
from basketlab.judging.suite import Calls, Case, Group, KnownMistake, Suite
from basketlab.judging.trial import Trial, comparison_named
from basketlab.judging.values import SameRules
from basketlab.notation import sorted_items, sorted_itemsets
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake

CHECK_SEED = "check"
MOST_DRAWS = 5_000


def suite_of(exercise: Exercise, assignment: str, seed: str) -> Suite:
    """The same for the same seed, on any machine."""
    weight = sum(group.weight for group in exercise.cases)
    if weight <= 0:
        raise BasketlabError(f"{exercise.name} needs a group of cases with a weight above 0.")
    ordered = sorted(exercise.cases, key=lambda group: (group.large, group.boundary))
    cases = [
        Case(group.name, arguments, _expected(exercise, arguments), group.large)
        for group in ordered
        for arguments in _inputs(exercise.name, group, seed)
    ]
    return Suite(
        name=exercise.name,
        assignment=assignment,
        points=exercise.points,
        comparison=_comparison_of(exercise),
        groups=[Group(g.name, exercise.points * g.weight / weight, g.boundary) for g in ordered],
        cases=cases,
        seconds=exercise.seconds,
        builds_on=list(exercise.builds_on),
        hints=list(exercise.hints),
        mistakes=[_recorded(exercise, mistake, cases) for mistake in exercise.mistakes],
        variables=list(exercise.variables),
        in_place=exercise.in_place,
        libraries=list(exercise.libraries),
    )


def checks_text(suites: Iterable[Suite]) -> str:
    """The file that `check` reads, with one suite on each line."""
    lines = (json.dumps(suite.to_json(), separators=(",", ":")) for suite in suites)
    return "[\n" + ",\n".join(lines) + "\n]\n"


def _comparison_of(exercise: Exercise) -> str:
    return f"{exercise.comparison.__module__}:{exercise.comparison.__qualname__}"


def _inputs(name: str, group: Cases, seed: str) -> list[str]:
    """A group's packed arguments, smallest first and without repeats."""
    drawn: list[str] = []
    if group.draw is not None:
        random = Random(f"{seed}/{name}/{group.name}")
        for _ in range(MOST_DRAWS):
            arguments = group.draw(random)
            if group.keep is None or group.keep(*arguments):
                drawn.append(pack(tuple(arguments)))
            if len(drawn) >= group.number:
                break
    inputs = dict.fromkeys([*(pack(tuple(arguments)) for arguments in group.fixed), *drawn])
    if not inputs:
        raise BasketlabError(f'The group "{group.name}" of {name} has no cases.')
    return sorted(inputs, key=len)


def _expected(exercise: Exercise, packed: str) -> str:
    if not exercise.comparison.shows_results:
        return pack(None)
    arguments = unpack(packed)
    result = exercise.reference(*arguments)
    return pack(_steady(exercise, arguments[0] if exercise.in_place else result))


def _steady(exercise: Exercise, result: Any) -> Any:
    """Counts and rules in a fixed order, where they would follow this process's hash order."""
    if isinstance(result, dict) and all(isinstance(key, frozenset) for key in result):
        return {itemset: result[itemset] for itemset in sorted_itemsets(result)}
    if issubclass(exercise.comparison, SameRules):  # under any other, their order may be the point
        return sorted(result, key=lambda rule: [sorted_items(side) for side in rule[:2]])
    return result


def _recorded(exercise: Exercise, mistake: Mistake, cases: list[Case]) -> KnownMistake:
    def signature(case: Case) -> str | None:
        if case.large or (mistake.predictable and not mistake.predictable(*unpack(case.arguments))):
            return None
        return _signature(_comparison_of(exercise), case, _outcome(exercise, mistake.variant, case))

    return KnownMistake(mistake.name, mistake.message, [signature(case) for case in cases])


@lru_cache(maxsize=256)  # on most cases, most mistakes give the same result as one another
def _signature(comparison: str, case: Case, outcome: Outcome) -> str:
    return Trial(comparison_named(comparison), case, outcome).signature


def _outcome(exercise: Exercise, variant: Callable[..., Any], case: Case) -> Outcome:
    calls = Calls(exercise.name, [case.arguments], exercise.seconds, [], exercise.in_place, [])
    return next(call_all({exercise.name: variant}, calls))
