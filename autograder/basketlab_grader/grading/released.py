"""The notebook that students were given, and each student's copy of it for formgrader.

Plain JSON throughout: importing nbformat takes longer than marking a small class.
"""

import json
from html import escape
from pathlib import Path
from typing import Any

from basketlab.answers.parsing import parse_cell
from basketlab_grader.grading.gradebook import not_released
from basketlab_grader.grading.outcome import Mark, StudentResult
from basketlab_grader.grading.page import clipped

Cell = dict[str, Any]

FEWEST_WORDS = 4  # of what may be a written answer


def check_cell_of(exercise: str) -> str:
    """The grade id of the cell that carries an exercise's points."""
    return f"check_{exercise}"


class Released:
    """The student copy of one assignment. `cells` has nbgrader's cells, in order, by grade id."""

    def __init__(self, path: Path, assignment: str) -> None:
        if not path.is_file():
            raise not_released(assignment)
        self.text = path.read_text(encoding="utf-8")
        self._notebook = json.loads(self.text)
        self.cells = {_grade_id(cell): cell for cell in self._notebook["cells"] if _grade_id(cell)}
        self._given = {
            mark
            for cell in self._notebook["cells"]
            for mark in (cell.get("id"), _grade_id(cell), _source(cell))
        }

    def source(self, grade_id: str) -> str:
        return _source(self.cells.get(grade_id, {}))

    def is_answer(self, grade_id: str) -> bool:
        return grade_id in self.cells and self.cells[grade_id]["metadata"]["nbgrader"]["solution"]

    def is_prose(self, grade_id: str) -> bool:
        return self.is_answer(grade_id) and self.cells[grade_id]["cell_type"] == "markdown"

    def answers_in(self, written: dict[str, str]) -> dict[str, str]:
        """Our answer cells among a notebook's cells, which come in order, by id.

        An answer to be marked by hand includes the cells that the student added just below it.
        If its own cell is untouched, what they typed just above, or into the question, stands in.
        Failing that, so does any prose that they added elsewhere, for a person to judge.
        """
        answers, open_answer, above, elsewhere = {}, None, "", []
        grade_ids = {cell.get("id"): name for name, cell in self.cells.items()}
        for found_as, text in written.items():
            name = found_as if found_as in self.cells else grade_ids.get(found_as, found_as)
            if self.is_answer(name):
                answers[name] = text
                open_answer = name if self.cells[name]["metadata"]["nbgrader"]["grade"] else None
                if open_answer and above and text.strip() in ("", self.source(name).strip()):
                    answers[name] = above
            elif name in self._given or text in self._given:
                open_answer = None
            elif open_answer and text.strip():
                answers[open_answer] += "\n\n" + text
            else:
                elsewhere.append(text)
            above = "" if open_answer or self.is_answer(name) or text in self._given else text
        for name in filter(self.is_prose, answers):
            if answers[name].strip() in ("", self.source(name).strip()):
                strays = (t for t in elsewhere if t not in answers.values() and _is_prose(t))
                answers[name] = "\n\n".join(strays) or answers[name]
        return answers

    def filled_in(self, result: StudentResult, answers: dict[str, str]) -> str:
        """The notebook with a student's answers and the judge's reports in it.

        Nothing else comes from the student's file, and the answers come as text alone: formgrader
        would run a script in a Markdown cell or in a saved output with the instructor's rights.
        """
        marks = {check_cell_of(mark.name): mark for mark in result.marks}
        points = {
            cell: m.max_points for m in result.marks for cell in (m.name, check_cell_of(m.name))
        }
        notes = [*filter(None, [result.problem]), *result.repairs]
        cells = [_notes_cell(notes, "id" in self._notebook["cells"][0])] if notes else []
        for cell in self._notebook["cells"]:
            grade_id = _grade_id(cell)
            if self.is_answer(grade_id) and grade_id in answers:
                answer = clipped(answers[grade_id])
                cell = cell | {"source": _as_text(answer) if self.is_prose(grade_id) else answer}
            elif grade_id in marks and cell["cell_type"] == "code":
                cell = cell | {"outputs": _outputs(marks[grade_id])}
            if "points" in cell["metadata"].get("nbgrader", {}):
                cell = _out_of(cell, points.get(grade_id, 0))
            cells.append(cell)
        text = json.dumps(self._notebook | {"cells": cells}, ensure_ascii=False)
        return text.encode(errors="replace").decode()


def _source(cell: Cell) -> str:
    return "".join(cell.get("source", ""))


def _grade_id(cell: Cell) -> str:
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


def _out_of(cell: Cell, points: float) -> Cell:
    """Formgrader shows the points that the cell carries, and not those in the gradebook."""
    own = cell["metadata"]["nbgrader"] | {"points": points}
    return cell | {"metadata": cell["metadata"] | {"nbgrader": own}}


def _is_prose(text: str) -> bool:
    """Whether it has a few words, and is not Python."""
    try:
        parse_cell(text)
    except SyntaxError:
        return len(text.split()) >= FEWEST_WORDS
    return False


def _as_text(text: str) -> str:
    """One line of HTML, in which neither Markdown nor MathJax looks for anything."""
    body = "&#10;".join(escape(text).splitlines())
    return f'<pre style="white-space:pre-wrap;word-break:normal;font:inherit">{body}</pre>'


def _notes_cell(notes: list[str], with_id: bool) -> Cell:
    source = "**Notes from the grader**\n\n" + _as_text("\n".join(notes))
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    return cell | {"id": "grader-notes"} if with_id else cell


def _outputs(mark: Mark) -> list[dict[str, Any]]:
    """The report, then the score as the one plain number that nbgrader reads from a test cell."""
    if mark.report is None:
        return []
    report = {"text/html": mark.report.html, "text/plain": mark.report.text}
    score = {"text/plain": repr(float(mark.report.points))}
    return [
        {"output_type": "display_data", "data": report, "metadata": {}},
        {"output_type": "execute_result", "data": score, "metadata": {}, "execution_count": None},
    ]
