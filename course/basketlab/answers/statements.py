"""One top-level statement of a notebook, and the names that it reads, binds and changes."""

import __future__

import ast
import builtins
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from basketlab.answers.parsing import parse_cell

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True, eq=False)
class Statement:
    """`changes` are the names whose objects it alters in place, as in `table[key] = 1`.

    For a definition, they are those that a call to it would alter or assign.
    """

    node: ast.stmt
    code: CodeType
    cell: int
    reads: frozenset[str]
    binds: frozenset[str]
    defines: frozenset[str]  # those of `binds` that it makes with def, class or lambda
    changes: frozenset[str]
    modules: frozenset[str]  # that it imports, at any depth
    strings: frozenset[str]  # that it holds as constants

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_star_import(self) -> bool:
        return isinstance(self.node, ast.ImportFrom) and self.node.names[0].name == "*"

    @property
    def is_stub(self) -> bool:
        """Whether it only holds a place: a function with no body yet, or an empty value."""
        if isinstance(self.node, ast.FunctionDef):
            return all(map(_does_nothing, self.node.body))
        value = getattr(self.node, "value", None)
        blank = isinstance(value, ast.Constant) and str(value.value).strip() in ("", "Ellipsis")
        return bool(self.binds) and blank


def file_name(cell: int) -> str:
    """What tracebacks call a cell."""
    return f"cell {cell}"


@lru_cache(maxsize=1024)  # most cells are the same in every copy of a lesson
def statements_in(source: str, cell: int) -> tuple[tuple[Statement, ...], bool]:
    """A cell's statements, and whether it had magics. Raises SyntaxError. Nothing is run."""
    tree, had_magics = parse_cell(source)
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = (part for node in tree.body for part in _one_import_each(node))
            return tuple(_statement(node, cell) for node in nodes), had_magics
    except (RecursionError, ValueError) as error:
        raise SyntaxError("it is nested too deeply, or holds too long a number") from error


def _one_import_each(node: ast.stmt) -> Iterator[ast.stmt]:
    """So that an answer that needs one name of an import does not depend on the others."""
    if isinstance(node, ast.Import):
        yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
    elif not isinstance(node, ast.ImportFrom):
        yield node
    elif node.module != "__future__":
        for alias in node.names:
            yield ast.copy_location(ast.ImportFrom(node.module, [alias], node.level), node)


def _statement(node: ast.stmt, cell: int) -> Statement:
    # Annotations are never evaluated, so a missing import in one breaks nothing.
    flags = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code = compile(ast.Module([node], []), file_name(cell), "exec", flags, dont_inherit=True)
    parts = list(ast.walk(node))
    reads, binds, assigned_inside = _names(node)
    defines = {part.name for part in parts if isinstance(part, _DEFINITIONS)} & binds
    if isinstance(getattr(node, "value", None), ast.Lambda):
        defines = binds
    changes = ({_changed_by(part) for part in parts} & reads) | assigned_inside
    if isinstance(node, ast.Delete):  # `del sum` gives a built-in its name back
        changes |= {p.id for p in parts if isinstance(p, ast.Name) and hasattr(builtins, p.id)}
    modules = {alias.name for part in parts if isinstance(part, ast.Import) for alias in part.names}
    modules |= {part.module or "" for part in parts if isinstance(part, ast.ImportFrom)}
    strings = {p.value for p in parts if isinstance(p, ast.Constant) and isinstance(p.value, str)}
    names = map(frozenset, (reads, binds, defines, changes, modules, strings))
    return Statement(node, code, cell, *names)


def _names(node: ast.stmt) -> tuple[set[str], set[str], set[str]]:
    """The global names that are read, bound, and assigned from inside a function."""
    top = symtable.symtable(ast.unparse(node), "", "exec")
    symbols = top.get_symbols()
    binds = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    reads = {s.get_name() for s in symbols if s.is_referenced()}
    reads |= binds if isinstance(node, ast.AugAssign) else set()
    assigned_inside = set()
    scopes = top.get_children()
    for scope in scopes:
        scopes += scope.get_children()
        # A class body reads the global of a name that it has not yet bound itself.
        outer = [
            s for s in scope.get_symbols() if s.is_global() or isinstance(scope, symtable.Class)
        ]
        reads |= {s.get_name() for s in outer if s.is_referenced() or s.is_declared_global()}
        assigned_inside |= {
            s.get_name() for s in outer if s.is_declared_global() and s.is_assigned()
        }
    return reads, set() if isinstance(node, ast.Delete) else binds, assigned_inside


def _changed_by(part: ast.AST) -> str:
    """The name at the root of `a.b[c] = d`, or of a method call whose result is dropped."""
    target: ast.AST | None = None
    if isinstance(part, ast.Attribute | ast.Subscript) and not isinstance(part.ctx, ast.Load):
        target = part
    elif isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
        target = part.value.func if isinstance(part.value.func, ast.Attribute) else None
    while isinstance(target, ast.Attribute | ast.Subscript | ast.Call):
        target = target.func if isinstance(target, ast.Call) else target.value
    return target.id if isinstance(target, ast.Name) else ""


def _does_nothing(node: ast.stmt) -> bool:
    if isinstance(node, ast.Raise):
        return "NotImplementedError" in ast.unparse(node)
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, ast.Pass)
