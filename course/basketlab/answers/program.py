"""The code of a whole notebook, put back in order as far as it can be."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from basketlab.answers.notebook import LONGEST_CELL, Cell
from basketlab.answers.parsing import indent_of, parse_cell
from basketlab.answers.statements import Statement, statements_in

_INSTALLS_BASKETLAB = 'find_spec("basketlab")'  # the first cell of every released notebook


class Program:
    """The statements that count, and `repairs`: a sentence for each thing that was put right.

    `answers` are the names of the exercises, which are also the ids of their cells.
    """

    def __init__(self, cells: Sequence[Cell], answers: Collection[str] = ()) -> None:
        self.answers = answers
        self.repairs: list[str] = []
        self.cells = {cell.number: cell for cell in self._code_cells(cells)}
        self.broken: dict[int, SyntaxError] = {}
        found = [statement for cell in self.cells.values() for statement in self._read(cell)]
        self.statements = self._without_accidents(found)
        self.binders: defaultdict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.binds:
                self.binders[name].append(statement)

    def definition(self, name: str) -> Statement | None:
        """The statement that gives a name its final value."""
        return self.binders[name][-1] if self.binders[name] else None

    def is_answered(self, name: str) -> bool:
        return any(not statement.is_stub for statement in self.binders[name])

    def cells_for(self, name: str) -> list[Cell]:
        """Where an exercise's answer may be: by grade id, then cell id, then the look of it."""
        cells = list(reversed(self.cells.values()))
        start = re.compile(rf"^[ \t]*(def +{name}\b|{name} *=(?! *carry_over))", re.MULTILINE)
        found = [cell for cell in cells if cell.grade_id == name]
        found += [cell for cell in cells if cell.id == name]
        found += [cell for cell in cells if start.search(cell.source)]
        return list(dict.fromkeys(found))

    def _code_cells(self, cells: Sequence[Cell]) -> list[Cell]:
        kept: list[Cell] = []
        for cell in cells:
            if not cell.is_code and cell.name not in self.answers:
                continue
            if len(cell.source) > LONGEST_CELL:
                self._tell(cell, f"has more than {LONGEST_CELL:,} characters, and was skipped")
            elif kept and _continues(kept[-1], cell):
                self._tell(cell, f"was joined to cell {kept[-1].number}, which it continues")
                kept[-1] = replace(kept[-1], source=f"{kept[-1].source}\n{cell.source}")
            else:
                kept.append(cell)
                if not cell.is_code:
                    self._tell(cell, "had been turned into text, and was read as code")
        return kept

    def _read(self, cell: Cell) -> Sequence[Statement]:
        try:
            statements, had_magics = statements_in(cell.source, cell.number)
        except SyntaxError as error:
            self.broken[cell.number] = error
            self._tell(cell, f"has a syntax error ({error.msg}), and was skipped")
            return ()
        if had_magics and _INSTALLS_BASKETLAB not in cell.source:
            self._tell(cell, "has magics or shell commands, which were not run")
        return statements

    def _without_accidents(self, statements: list[Statement]) -> list[Statement]:
        """Drop what would wipe out an answer, such as `lift = lift(...)` or a copy of the stub."""
        written: set[str] = set()
        defined: set[str] = set()
        kept = []
        for statement in statements:
            if statement.is_stub:
                at_risk = written
            else:
                at_risk = set() if statement.defines or _rewraps(statement, defined) else defined
            if lost := ", ".join(sorted(statement.binds.intersection(at_risk, self.answers))):
                self._tell(self.cells[statement.cell], f"would overwrite {lost}, which was kept")
                continue
            kept.append(statement)
            if not statement.is_stub:
                written |= statement.binds
                defined |= statement.defines
        return kept

    def _tell(self, cell: Cell, what: str) -> None:
        self.repairs.append(f"Cell {cell.number} {what}.")


def _rewraps(statement: Statement, defined: set[str]) -> bool:
    """Whether it is like `f = cache(f)`, `f = my_f`, `f = MyClass.f` or `f = carry_over("f")`."""
    value = getattr(statement.node, "value", None)
    if isinstance(value, ast.Attribute):
        value = value.value
        return isinstance(value, ast.Name) and value.id in defined
    if isinstance(value, ast.Call):
        if isinstance(value.func, ast.Name) and value.func.id in statement.binds:
            return False
        return "carry_over" in statement.reads or any(
            isinstance(argument, ast.Name) and argument.id in defined for argument in value.args
        )
    return isinstance(value, ast.Name) and value.id in defined


def _continues(earlier: Cell, cell: Cell) -> bool:
    """Whether a cell is the rest of a function that was split in two."""
    if not indent_of(cell.source):
        return False
    with suppress(SyntaxError):
        body = parse_cell(f"{earlier.source}\n{cell.source}")[0].body
        last = body[-1] if body else None
        if isinstance(last, ast.FunctionDef | ast.ClassDef):
            spans_both = last.lineno <= earlier.source.count("\n") + 1
            return spans_both and not _stand_apart(earlier, cell, last)
    return False


def _stand_apart(earlier: Cell, cell: Cell, function: ast.AST) -> bool:
    """Whether each makes sense alone, as when a whole cell is indented by accident."""
    try:
        above, below = (statements_in(each.source, each.number)[0] for each in (earlier, cell))
    except SyntaxError:
        return False
    parts = list(ast.walk(function))
    inner = {part.arg for part in parts if isinstance(part, ast.arg)}
    inner |= {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}
    has_body = bool(above) and not above[-1].is_stub
    return has_body and not any(statement.reads & inner for statement in below)
