"""`carry_over`: a function from an earlier lesson, for use in a later one."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from inspect import unwrap
from pathlib import Path
from types import ModuleType
from typing import Any

from basketlab.answers.finding import find_notebook
from basketlab.answers.needs import needs_of
from basketlab.answers.notebook import Cell, Notebook, read_notebook
from basketlab.answers.program import Program
from basketlab.answers.refusal import CARRIED
from basketlab.answers.running import run_statement
from basketlab.checking.store import released_solution, suite_named, suites_of
from basketlab.checking.watchdog import limited
from basketlab.errors import BasketlabError
from basketlab.judging.calling import Outcome, call_all
from basketlab.judging.judge import judge, small_then_large
from basketlab.judging.suite import Calls, Suite, prerequisites

SECONDS_FOR_A_STATEMENT = 10


def carry_over(name: str) -> Any:
    """Your function from an earlier lesson, as you last saved it.

    If you have not written it, this gives the model answer where that has been released, and
    otherwise asks you to paste yours in.
    """
    suite = suite_named(name)
    notebook = sys._getframe(1).f_globals
    function, note = _carried(suite, notebook)
    if notebook.get("__name__") == CARRIED:  # an earlier notebook's own call, which nobody sees
        return function
    if note:
        print(note)
    elif not passes(suite, function):
        print(f"Your {suite.name} does not pass its check yet. {how_to_mend(suite, function)}")
    return function


def passes(suite: Suite, carried: Callable[..., Any]) -> bool:
    """`check` would refuse a carried function as an answer, so it is called on its own."""

    def run(calls: Calls) -> list[Outcome]:
        return list(call_all({suite.name: carried}, calls, limited))

    return judge(suite, small_then_large(suite, run)).status == "right"


def how_to_mend(suite: Suite, carried: Callable[..., Any]) -> str:
    """For a carried function that fails. The fault may be in one that came with it."""
    along = getattr(unwrap(carried), "__globals__", {})
    helpers = [(suite_named(name), along[name]) for name in suite.builds_on if name in along]
    for earlier, helper in sorted(helpers, key=lambda pair: pair[0].assignment):
        if not passes(earlier, helper):
            # A helper that was pasted into that notebook is to be mended there.
            is_fetched = hasattr(helper, "__wrapped__") or earlier.assignment == suite.assignment
            remedy = how_to_mend(earlier, helper) if is_fetched else _where_to_mend(earlier, suite)
            return f"Your {earlier.name}, which it builds on, fails. {remedy}"
    return _where_to_mend(suite, suite)


def _where_to_mend(faulty: Suite, suite: Suite) -> str:
    """`suite` is an exercise of the notebook that holds the faulty function."""
    own = _own_notebook(suite)
    place = f"{own.path.parent.name}/{own.path.name}" if own else suite.assignment
    released = _released_program(faulty)
    or_copy = f', or put the model answer from solution("{faulty.name}") there' if released else ""
    return f"Mend it in {place}{or_copy}. Then save, and run the carry_over cell again."


def carried_into(exercise: str) -> set[str]:
    """The functions of earlier lessons that an exercise builds on."""
    suite = suite_named(exercise)
    lesson = {other.name: other.builds_on for other in suites_of(suite.assignment)}
    return prerequisites(suite.builds_on, lesson) - lesson.keys()


def _carried(suite: Suite, notebook: dict[str, Any]) -> tuple[Any, str]:
    """The function, and a note if it is not the learner's own."""
    saved = _own_notebook(suite)
    own = Program(saved.cells if saved else [], _exercises_beside(suite))
    if own.is_answered(suite.name):
        return _function(suite, own, notebook), ""
    if released := _released_program(suite):
        note = f"Using the model answer for {suite.name}: yours is not in {suite.assignment} yet."
        return _function(suite, released, notebook), note
    return _placeholder(suite, notebook), _request(suite)


def _function(suite: Suite, program: Program, notebook: dict[str, Any]) -> Any:
    """The function in a namespace of its own, with whatever it needs."""
    missing = [name for name in suite.builds_on if not program.is_answered(name)]
    needs = needs_of(program, [suite.name], given=missing, as_checked=True)
    module = ModuleType(CARRIED)
    namespace = vars(module)
    for name in needs.reads.intersection(missing):
        namespace[name], _ = _carried(suite_named(name), notebook)
    try:
        for statement in needs.statements:
            # `dataclass` looks for it there. A statement that carries over in its turn removes it.
            sys.modules[CARRIED] = module
            with redirect_stdout(io.StringIO()), limited(SECONDS_FOR_A_STATEMENT):
                run_statement(statement.code, statement.binds, namespace)
    finally:
        sys.modules.pop(CARRIED, None)
    function = namespace.get(suite.name)
    return _labelled(suite, function) if callable(function) else _placeholder(suite, notebook)


def _labelled(suite: Suite, function: Callable[..., Any]) -> Callable[..., Any]:
    """`check` knows a carried function by its name, which a lambda or an alias would not have."""

    def carried(*arguments: Any, **options: Any) -> Any:
        return function(*arguments, **options)

    carried.__name__ = carried.__qualname__ = suite.name
    carried.__module__, carried.__doc__ = CARRIED, function.__doc__
    vars(carried)["__wrapped__"] = function
    return carried


def _folders(suite: Suite) -> list[Path]:
    """Where the earlier lesson may be: beside this lesson's folder, inside it, or in it."""
    here = Path.cwd()
    return [here.parent / suite.assignment, here / suite.assignment, here]


def _exercises_beside(suite: Suite) -> list[str]:
    return [other.name for other in suites_of(suite.assignment)]


def _own_notebook(suite: Suite) -> Notebook | None:
    *folders, here = _folders(suite)
    names = _exercises_beside(suite)
    paths = [find_notebook(folder, suite.assignment, names) for folder in folders]
    for path in filter(None, [*paths, *sorted(here.glob(f"{suite.assignment}*.ipynb"))]):
        try:
            return read_notebook(path)
        except BasketlabError as error:
            print(error)
    return None


def _released_program(suite: Suite) -> Program | None:
    for folder in _folders(suite):
        try:
            if released := released_solution(suite.name, folder):
                return Program([Cell(1, released.source)])
        except BasketlabError as error:
            print(error)
    return None


def _request(suite: Suite) -> str:
    return (
        f"Your answer to {suite.name} was not found in {suite.assignment}. Write it there, save "
        "that notebook and run this cell again, or paste the function into a new cell below."
    )


def _placeholder(suite: Suite, notebook: dict[str, Any]) -> Callable[..., Any]:
    """Calls the function if it has since been pasted into the notebook, and else asks for it."""

    def placeholder(*arguments: Any, **options: Any) -> Any:
        pasted = notebook.get(suite.name)
        if not callable(pasted) or getattr(pasted, "__module__", None) == CARRIED:
            raise NotImplementedError(_request(suite))
        return pasted(*arguments, **options)

    return _labelled(suite, placeholder)
