"""A student's two files of output: the notebook for formgrader, and the feedback page."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from basketlab_grader.course.masters import notebook_in
from basketlab_grader.grading.outcome import StudentResult
from basketlab_grader.grading.page import TEMPLATE, feedback_page
from basketlab_grader.grading.record import EXCHANGE_FILES, SECRET, TIMESTAMP, Record, digest
from basketlab_grader.grading.scheme import Scheme
from basketlab_grader.writing import write_whole


class Filer:
    """Draws a student's files again only if they are missing or something in them has changed."""

    def __init__(self, scheme: Scheme) -> None:
        self._course, self._assignment = scheme.course, scheme.assignment
        self._released = scheme.released
        self._design = digest(scheme.released.text, TEMPLATE.read_bytes())

    def notebook_path(self, student: str) -> Path:
        return notebook_in(self._course.autograded(student, self._assignment))

    def page_path(self, student: str) -> Path:
        return self._course.feedback(student, self._assignment) / f"{self._assignment}.html"

    def file(self, result: StudentResult, record: Record) -> StudentResult:
        """The result, with the path of its page."""
        notebook, page = self.notebook_path(result.student), self.page_path(result.student)
        stamp = f"\n<!-- {digest(self._design, replace(result, attention=[]))} -->\n".encode()
        if not (notebook.is_file() and page.is_file() and page.read_bytes().endswith(stamp)):
            # The page goes last, so its stamp vouches for the notebook too.
            write_whole(notebook, self._released.filled_in(result, record.answers).encode())
            write_whole(page, feedback_page(result).encode() + stamp)
        self._copy_exchange_files(result.student)
        return replace(result, page=page)

    def _copy_exchange_files(self, student: str) -> None:
        """nbgrader looks for the time and the exchange's secret beside our files."""
        originals = (self._course.submitted(student, self._assignment) / n for n in EXCHANGE_FILES)
        files = {path.name: path.read_bytes() for path in originals if path.is_file()}
        _keep(self.notebook_path(student).parent, files)
        if self._uses_exchange:
            # `release_feedback` stops at the first folder without them, such as one from an LMS.
            secret = digest(self._course.seed, student, self._assignment)
            files = {TIMESTAMP: b"", SECRET: secret.encode()} | files
        _keep(self.page_path(student).parent, files)

    @cached_property
    def _uses_exchange(self) -> bool:
        return any(self._course.root.glob(f"submitted/*/{self._assignment}/{SECRET}"))


def _keep(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        if not (folder / name).is_file() or (folder / name).read_bytes() != content:
            write_whole(folder / name, content)
