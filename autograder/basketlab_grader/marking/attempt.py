"""One try at one exercise: send its statements to a child, and collect the outcomes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args, get_type_hints

from basketlab.answers.needs import Needs
from basketlab.answers.program import Program
from basketlab.answers.statements import Statement, file_name, statements_in
from basketlab.judging.calling import LONGEST_ERROR, LONGEST_TEXT, Outcome
from basketlab.judging.suite import Calls
from basketlab_grader.marking.job import Reference
from basketlab_grader.sandbox.box import Sandbox
from basketlab_grader.sandbox.limits import SETUP_SECONDS
from basketlab_grader.sandbox.supervision import GARBLED, Halted, Supervisor

MOST_RESTARTS = 3
_KINDS = get_args(get_type_hints(Outcome)["kind"])


@dataclass
class Attempt:
    """`references` are what `carry_over` gives. Those in `substituted` replace the student's."""

    program: Program
    needs: Needs
    references: Mapping[str, Reference]
    substituted: Sequence[str] = ()
    skipped: dict[Statement, str] = field(default_factory=dict)  # what failed, and how

    def outcomes(
        self, sandbox: Sandbox, fatal: dict[Statement, str], calls: Calls
    ) -> list[Outcome]:
        """A statement that hangs or kills the child joins `fatal`, and is left out of the next."""
        self.skipped = {each: fatal[each] for each in self.needs.statements if each in fatal}
        statements = [each for each in self.needs.statements if each not in fatal]
        models = {name: statements_in(each.source, 0)[0] for name, each in self.references.items()}
        modules = self.needs.modules.union(*(s.modules for model in models.values() for s in model))
        for _ in range(MOST_RESTARTS):
            request = self._request(calls, statements, models)
            with sandbox.child(request, modules, calls.libraries) as child:
                culprit = self._set_up(child, statements)
                if culprit is None:
                    return self._calls(child, calls)
            statements.remove(culprit)
            fatal[culprit] = self.skipped[culprit]
        return [Outcome("stopped", f"depends on code that {[*self.skipped.values()][-1]}")]

    def _request(
        self, calls: Calls, statements: list[Statement], models: Mapping[str, Sequence[Statement]]
    ) -> dict[str, Any]:
        cells = {statement.cell for statement in statements} & self.program.cells.keys()
        return {
            "calls": vars(calls),
            "statements": [(statement.code, statement.binds) for statement in statements],
            "sources": {file_name(cell): self.program.cells[cell].source for cell in cells},
            "references": {name: [s.code for s in model] for name, model in models.items()},
            "substituted": list(self.substituted),
            "cpu_seconds": 2 * (SETUP_SECONDS + calls.seconds * (len(calls.arguments) + 1)),
        }

    def _set_up(self, child: Supervisor, statements: list[Statement]) -> Statement | None:
        child.allow(SETUP_SECONDS)
        for statement in statements:
            try:
                match child.message():
                    case ["ran", ""]:
                        pass
                    case ["ran", str(error)]:
                        self.skipped[statement] = f"raised {_storable(error)[:LONGEST_ERROR]}"
                    case _:
                        raise Halted(GARBLED)
            except Halted as halt:
                self.skipped[statement] = str(halt)
                return statement
        return None

    def _calls(self, child: Supervisor, calls: Calls) -> list[Outcome]:
        outcomes = []
        try:
            for _ in range(len(calls.arguments) + 1):
                child.allow(calls.seconds)
                if (message := child.message()) == ["done"]:
                    break
                outcomes.append(_outcome(message))
        except Halted as halt:
            outcomes.append(Outcome("stopped", str(halt)))
        return outcomes


def _outcome(message: list[Any]) -> Outcome:
    match message:
        case ["outcome", kind, str(text), str(printed), bool(changed), bool(reused)] if (
            kind in _KINDS
        ):
            text = text if kind == "returned" else _storable(text)
            return Outcome(kind, text, _storable(printed), changed, reused)
    raise Halted(GARBLED)


def _storable(text: str) -> str:
    return text[: 2 * LONGEST_TEXT].encode(errors="replace").decode()
