"""A learner's whole sheet, read and marked. Each part is worked out when it is first needed."""

from functools import cached_property
from typing import Literal

from basketlab.byhand.marking import diagnosis
from basketlab.byhand.marking.header import mark_header
from basketlab.byhand.marking.marks import Marks
from basketlab.byhand.marking.table import mark_table
from basketlab.byhand.marking.tree import mark_tree
from basketlab.byhand.problem import Problem
from basketlab.byhand.typed.header import read_header
from basketlab.byhand.typed.scanning import scanner_for
from basketlab.byhand.typed.table import read_table
from basketlab.byhand.typed.trees import read_tree

Part = Literal["header", "tree", "table"]
PARTS: tuple[Part, ...] = ("header", "tree", "table")


class Work:
    """Any of the three answers may be missing, and the others are marked all the same."""

    def __init__(
        self, problem: Problem, header: object = "", tree: object = "", table: object = ""
    ) -> None:
        scanner = scanner_for(problem.items)
        self.problem = problem
        self.header = read_header(header, scanner)
        self.tree = read_tree(tree, scanner)
        self.table = read_table(table, scanner)

    @cached_property
    def header_marks(self) -> Marks:
        return mark_header(self.problem, self.header)

    @cached_property
    def tree_marks(self) -> Marks:
        return mark_tree(self.problem, self.tree, self.header_marks, self.header.counts)

    @cached_property
    def table_marks(self) -> Marks:
        earlier: Part = "header" if self.tree.blank else "tree"
        marks = self.marks(earlier)
        settled_by = earlier if marks.share == 1 and not marks.followed else ""
        header, tree = self.header.counts, self.tree.merged
        return mark_table(self.problem, self.table, header, tree, self.tree_marks, settled_by)

    def marks(self, part: Part) -> Marks:
        marks: Marks = getattr(self, f"{part}_marks")
        return marks

    def is_blank(self, part: Part) -> bool:
        return bool(getattr(self, part).blank)

    def mistake(self, part: Part) -> diagnosis.Named:
        """The misconception that accounts for the part, if it is wrong and exactly one does."""
        if self.marks(part).share == 1:
            return None
        if part == "header":
            return diagnosis.in_header(self.problem, self.header.counts)
        if part == "tree":
            return diagnosis.in_tree(self.problem, self.tree.nodes, self.tree_marks)
        return diagnosis.in_table(self.problem, self.table, self.table_marks)
