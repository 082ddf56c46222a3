"""From the text of a cell to Python, less Jupyter's magics and shell lines."""

import ast
import re
import warnings

MOST_MAGICS = 100

# These wrap ordinary code, whose definitions stay in the notebook.
_WRAPPING_CELL = re.compile(r"\s*%%(time|capture|prun)\b.*")
_WRAPPING_LINE = re.compile(r"(\s*(?:[\w, ]+=\s*)?)%time\s+(.+)")
_MAGIC_LINE = re.compile(
    r"""(\s*)(
        [%!?].*                                   # %pip, !ls, ?len
        | [\w., ]+=\s*[%!].*                      # files = !ls
        | [\w.]+\?\??\s*                          # len?
        | (pip|conda|cd|ls|cat|run|timeit)\s.+    # Jupyter lets the % be left out
    )""",
    re.VERBOSE,
)


def parse_cell(source: str) -> tuple[ast.Module, bool]:
    """The cell's syntax tree, with lines numbered as in the cell, and whether it had magics.

    Raises SyntaxError. Only a line at which Python stops is taken for a magic, so a string or a
    continued expression with a line that starts with % is left alone.
    """
    lines, had_magics = _without_cell_magic(source)
    for _ in range(MOST_MAGICS):
        try:
            return _parsed("\n".join(lines)), had_magics
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if wrapping := _WRAPPING_LINE.fullmatch(lines[at]):
                lines[at] = wrapping[1] + wrapping[2]
            elif magic := _MAGIC_LINE.fullmatch(lines[at]):
                _blank_out(lines, at, indent=magic[1])
            else:
                raise
            had_magics = True
    raise SyntaxError(f"more than {MOST_MAGICS} magics")


def indent_of(source: str) -> str:
    """The space before the first line that has any text."""
    first = next((line for line in source.split("\n") if line.strip()), "")
    return first[: len(first) - len(first.lstrip())]


def _without_cell_magic(source: str) -> tuple[list[str], bool]:
    indent = indent_of(source)  # Jupyter forgives an indented cell
    lines = [line.removeprefix(indent) for line in source.split("\n")]
    if not source.lstrip().startswith("%%"):
        return lines, False
    at = next(number for number, line in enumerate(lines) if line.strip())
    if _WRAPPING_CELL.fullmatch(lines[at]):
        return [""] * (at + 1) + lines[at + 1 :], True
    return [""], True


def _blank_out(lines: list[str], at: int, indent: str) -> None:
    while lines[at].endswith("\\") and at + 1 < len(lines):
        lines[at], at = "", at + 1
    lines[at] = f"{indent}pass"


def _parsed(source: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (ValueError, RecursionError, MemoryError) as error:  # a null byte, or endless nesting
        raise SyntaxError(str(error) or "it is nested too deeply") from error
