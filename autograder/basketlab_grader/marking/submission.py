"""Marking one submission, and telling what had to be put right on the way."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from basketlab.answers.finding import find_notebook, notebooks_in
from basketlab.answers.notebook import LONGEST_CELL, Notebook, read_notebook
from basketlab.answers.program import Program
from basketlab.answers.statements import Statement
from basketlab.errors import BasketlabError
from basketlab.judging.plain import pack, unpack
from basketlab.judging.suite import Suite
from basketlab.notation import listed
from basketlab_grader.marking.exercise import Judge, Result, Trouble, mark_exercise
from basketlab_grader.marking.job import Job, Marked
from basketlab_grader.sandbox.box import Sandbox

MOST_REPAIRS = 40
LONGEST_REPAIR = 400  # characters
MOST_DELETED = 2  # exercises whose cells may all be gone from the right notebook


def mark_submission(job: Job, judges: Sequence[Judge], sandbox: Sandbox) -> Marked:
    """There is a judge for each of the job's suites."""
    names = [suite.name for suite in job.suites]
    path = find_notebook(job.folder, job.assignment, names)
    if path is None:
        return Marked(job.key, problem="No notebook (.ipynb file) was handed in.")
    try:
        notebook = read_notebook(path)
    except BasketlabError as error:
        return Marked(job.key, path, problem=str(error))
    program = Program(notebook.cells, {*names, *job.references})
    if names and not any(map(program.cells_for, names)) and _is_other_work(notebook, job):
        problem = f"{path.name} is not the notebook of {job.assignment}: it has none of its cells."
        return Marked(job.key, path, problem=problem)

    marked = Marked(job.key, path, written=_written(notebook))
    repairs = [*_file_repairs(notebook, job), *program.repairs]
    trouble = Trouble()
    for judge in judges:
        suite, result = judge.suite, mark_exercise(judge, program, job.references, sandbox, trouble)
        marked.reports[suite.name] = result.report
        marked.code[suite.name] = _code(suite.name, program, result)
        marked.values.update(_values(suite, result))
        repairs += _answer_repairs(suite.name, program, result)
    repairs = [repair[:LONGEST_REPAIR] for repair in dict.fromkeys(repairs)]
    if len(repairs) > MOST_REPAIRS:
        repairs[MOST_REPAIRS:] = [f"There were {len(repairs) - MOST_REPAIRS} more such repairs."]
    return replace(marked, repairs=repairs)


def _is_other_work(notebook: Notebook, job: Job) -> bool:
    """A job may hold a single exercise, whose cell a student may simply have deleted."""
    if notebook.assignment:
        return notebook.assignment != job.assignment
    return len(job.suites) > MOST_DELETED


def _written(notebook: Notebook) -> dict[str, str]:
    """Without its metadata any cell may be an answer. Copies that differ are all kept."""
    texts: dict[str, dict[str, None]] = {}
    for cell in notebook.cells:
        if cell.name:
            texts.setdefault(cell.name, {})[cell.source[:LONGEST_CELL]] = None
    return {name: "\n\n".join(copies) for name, copies in texts.items()}


def _file_repairs(notebook: Notebook, job: Job) -> Iterator[str]:
    expected = f"{job.assignment}.ipynb"
    names = {path: path.relative_to(job.folder).as_posix() for path in notebooks_in(job.folder)}
    marked = names.pop(notebook.path)
    if marked != expected:
        yield f"{marked} was marked as {expected}."
    if names:
        others = listed(sorted(names.values()))
        yield f"Only the notebook with the most answers is marked: {marked}, and not {others}."
    if not any(cell.grade_id for cell in notebook.cells):
        yield "The cells had lost their metadata, so the answers were found by name."


def _answer_repairs(name: str, program: Program, result: Result) -> Iterator[str]:
    if not (definition := program.definition(name)) or not result.attempt:
        return
    cell = definition.cell
    if len({s.cell for s in program.binders[name] if not s.is_stub}) > 1:
        yield f"{name} is defined more than once. The last, in cell {cell}, was marked."
    elif program.cells[cell].name != name and any(c.grade_id for c in program.cells.values()):
        yield f"{name} was found outside its own cell, in cell {cell}."
    for statement in _helpers(name, program, result):
        added = not program.cells[statement.cell].grade_id
        if added and statement.binds and not statement.is_import:
            yield f"An answer needs {_names(statement)} from cell {statement.cell}, which was run."
    statements = result.attempt.needs.statements
    for statement in [] if any(each.is_star_import for each in statements) else statements:
        if not statement.cell and not statement.binds & {"Counts", "Item", "Itemset"}:
            yield f"{_names(statement)} is used but never imported, so the import was supplied."
    for statement, how in result.attempt.skipped.items():
        yield f"Line {statement.node.lineno} of cell {statement.cell} was skipped, as it {how}."


def _helpers(name: str, program: Program, result: Result) -> list[Statement]:
    """What the answer needs from cells that are not its own, another answer's or the set-up."""
    if not result.attempt:
        return []
    answers = filter(None, map(program.definition, {name, *program.answers}))
    usual = {0, *(statement.cell for statement in answers)}
    usual |= {c.number for c in program.cells.values() if c.is_solution or c.name == "setup"}
    statements = result.attempt.needs.statements
    covered = {bound for each in statements if each.cell in usual for bound in each.binds}
    return [
        statement
        for statement in statements
        if statement.cell not in usual
        and statement.binds.isdisjoint([*program.answers, "carry_over"])
        and not (statement.is_import and statement.binds <= covered)
    ]


def _code(name: str, program: Program, result: Result) -> str:
    definition = program.definition(name)
    if definition is None or result.attempt is None:
        cells = sorted(program.cells_for(name), key=lambda cell: cell.number not in program.broken)
        return cells[0].source if cells else ""
    helpers = (
        f"# From cell {statement.cell}:\n{ast.unparse(statement.node)}"
        for statement in _helpers(name, program, result)
    )
    # Its own cell comes first, so that its lines are numbered as in a traceback.
    return "\n\n".join([program.cells[definition.cell].source, *helpers])


def _values(suite: Suite, result: Result) -> dict[str, str]:
    if suite.variables and result.outcomes and result.outcomes[0].kind == "returned":
        with suppress(Exception):  # the text came from the child, and may be anything
            values = unpack(result.outcomes[0].text)
            return {name: pack(values[name]) for name in suite.variables}
    return {}


def _names(statement: Statement) -> str:
    return ", ".join(sorted(statement.binds))
