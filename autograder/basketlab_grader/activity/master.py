"""The cells of lesson 07's master that depend on the common table."""

from typing import TYPE_CHECKING

from basketlab.byhand.problem import Problem
from basketlab.byhand.working import right_sheet
from basketlab.errors import BasketlabError
from basketlab.notation import as_python
from basketlab_grader.activity import BASKETS
from basketlab_grader.activity.answers import texts_of
from basketlab_grader.activity.table_file import Table

if TYPE_CHECKING:
    from nbformat import NotebookNode

ABOUT = "about_the_table"


def answer_source(name: str, text: str) -> str:
    """The solution lies inside the quotes, so that a student's copy keeps them and still runs."""
    paper, _, part = name.partition("_")
    return f'{name} = r"""\n# BEGIN SOLUTION\n{text}\n# END SOLUTION\n"""\n{paper}.{part}({name})'


def table_sources(table: Table) -> dict[str, str]:
    """The source of each code cell that depends on the table, by grade id."""
    rows, min_count = table.arguments
    lines = "".join(f"    {as_python(label)}: {as_python(row)},\n" for label, row in rows.items())
    texts = texts_of(right_sheet(Problem(rows, min_count)), "activity")
    paper = f"activity = common_paper(rows, min_count={min_count})"
    return {
        BASKETS: f"rows = {{\n{lines}}}\n{paper}\nactivity",
        **{name: answer_source(name, text) for name, text in texts.items()},
    }


def put_table(notebook: "NotebookNode", table: Table) -> None:
    cells = {cell.metadata.get("nbgrader", {}).get("grade_id"): cell for cell in notebook.cells}
    if BASKETS not in cells:
        raise BasketlabError(f"The master of Activity 11 has lost its cell {BASKETS}: put it back.")
    about = f"Your instructor has set these baskets, with a minimum count of {table.min_count}."
    for name, source in {ABOUT: about, **table_sources(table)}.items():
        if name in cells:
            cells[name].source = source
