"""A released notebook with every answer right, and the things that students then do to it."""

import copy
import json
from textwrap import dedent, indent

from basketlab_grader.exercises import exercises_of
from basketlab_grader.exercises.cells import model_answer


def code_cell(source):
    return {"cell_type": "code", "metadata": {}, "source": dedent(source), "outputs": []}


class Work:
    def __init__(self, course, assignment):
        self.assignment = assignment
        self.file_name = f"{assignment}.ipynb"
        self.content = None  # bytes to hand in instead
        self.data = json.loads((course.release(assignment) / self.file_name).read_bytes())
        self.cells = self.data["cells"]
        self.stubs = {}
        for exercise in exercises_of(assignment):
            self.stubs[exercise.name] = "".join(self.cell(exercise.name)["source"])
            self.cell(exercise.name)["source"] = model_answer(exercise)

    def cell(self, name):
        return next(cell for cell in self.cells if cell.get("id") == name)

    def write(self, name, source):
        self.cell(name)["source"] = dedent(source)

    def begin(self, name, lines):
        """Put lines at the start of a right answer's body."""
        head, _, rest = self.cell(name)["source"].partition(f"def {name}")
        signature, _, body = rest.partition(":\n")
        added = indent(dedent(lines), "    ")
        self.write(name, f"{head}def {name}{signature}:\n{added}\n{body}")

    def add(self, source, before=None):
        at = self.cells.index(self.cell(before)) if before else len(self.cells)
        self.cells.insert(at, code_cell(source))

    def delete(self, name):
        return self.cells.pop(self.cells.index(self.cell(name)))

    def duplicate(self, name, source=None):
        original = self.cell(name)
        twin = copy.deepcopy(original) | {"id": f"copy-{len(self.cells)}"}
        twin["source"] = source or twin["source"]
        self.cells.insert(self.cells.index(original) + 1, twin)

    def save(self, folder):
        path = folder / self.file_name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(json.dumps(self.data).encode() if self.content is None else self.content)
        return path
