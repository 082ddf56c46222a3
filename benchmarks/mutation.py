"""Do the cases catch every small change to a model answer? Needs `pip install mutmut cosmic-ray`.

Both tools' mutants of each function are judged on the fixed cases alone. Those are part of `check`
and of grading under every seed, so a mutant that fails them fails everywhere. A survivor is then
tried on the cases of 200 seeds: if any of them catches it, `check` and grading could disagree,
and this script fails. The rest are listed, to be read for equivalence.
Exercises that ask for an example have no inputs, and many right answers, so they are left out.
"""

import ast
import difflib
import inspect
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names
from mutmut.mutation.file_mutation import create_mutations

from basketlab.checking.watchdog import limited
from basketlab.judging.calling import call_all
from basketlab.judging.suite import Suite
from basketlab.judging.trial import Trial, comparison_named
from basketlab_grader.exercises import Exercise, assignments, exercises_of
from basketlab_grader.exercises.recording import suite_of

SEEDS = 200


def plain_source(exercise: Exercise) -> str:
    """The function without its annotations and docstring, whose mutants would change nothing."""
    function = ast.parse(inspect.getsource(exercise.reference)).body[0]
    function.returns, function.body = None, function.body[1:]
    for argument in function.args.args:
        argument.annotation = None
    return ast.unparse(function) + "\n"


def mutants_of(source: str) -> Iterator[str]:
    module, mutations, *_ = create_mutations("answer.py", source)
    for mutation in mutations:
        yield module.deep_replace(mutation.original_node, mutation.mutated_node).code
    for operator in map(get_operator, operator_names()):
        occurrence = 0
        while not operator.arguments() and (code := mutate_code(source, operator(), occurrence)):
            yield code
            occurrence += 1


def passes(exercise: Exercise, source: str, suite: Suite) -> bool:
    namespace = dict(exercise.reference.__globals__)
    try:
        exec(source, namespace)
    except SyntaxError:
        return False
    comparison = comparison_named(suite.comparison)
    outcomes = call_all(namespace, suite.calls, limited)
    return all(Trial(comparison, *pair).passed for pair in zip(suite.cases, outcomes, strict=False))


def changed_line(source: str, mutant: str) -> str:
    lines = difflib.ndiff(source.splitlines(), mutant.splitlines())
    return " ".join(line[1:].strip() for line in lines if line.startswith("+"))


def try_mutants(exercise: Exercise) -> tuple[int, list[str], list[str]]:
    """How many mutants there are, those that no seed catches, and those that only some do."""
    bare = replace(exercise, mistakes=(), seconds=0.5)
    groups = [replace(group, draw=None) for group in bare.cases if group.fixed]
    fixed = suite_of(replace(bare, cases=groups), "", "")
    seeded = cache(lambda seed: suite_of(bare, "", str(seed)))
    source = plain_source(exercise)
    assert passes(exercise, source, fixed)
    mutants = set(mutants_of(source)) - {source}
    never, sometimes = [], []
    for mutant in sorted(mutant for mutant in mutants if passes(exercise, mutant, fixed)):
        always = all(passes(exercise, mutant, seeded(seed)) for seed in range(SEEDS))
        row = f"| `{exercise.name}` | `{changed_line(source, mutant)}` |"
        (never if always else sometimes).append(row)
    return len(mutants), never, sometimes


def main() -> None:
    exercises = [e for a in assignments() for e in exercises_of(a) if e.comparison.shows_results]
    chosen = [e for e in exercises if e.name in sys.argv or not sys.argv[1:]]
    totals, never, sometimes = zip(*map(try_mutants, chosen), strict=True)
    survivors, unsteady = ([row for rows in kind for row in rows] for kind in (never, sometimes))
    caught = sum(totals) - len(survivors) - len(unsteady)
    print(f"{caught} of {sum(totals)} mutants of {len(chosen)} functions fail the fixed cases.\n")
    print("| Survivor in | Changed line |\n|---|---|", *survivors, sep="\n")
    if unsteady:
        sys.exit("\n".join(["\nCaught by drawn cases alone:", *unsteady]))


if __name__ == "__main__":
    main()
