"""The report: one file that loads nothing and runs nothing."""

from os.path import relpath
from pathlib import Path
from urllib.parse import quote

from basketlab_grader.course import Course
from basketlab_grader.grading.page import template_in
from basketlab_grader.lms.register import Register
from basketlab_grader.lms.standing import Classes
from basketlab_grader.reporting.overview import Overview
from basketlab_grader.writing import write_whole

TEMPLATE = Path(__file__).with_name("report.html.j2")
REPORT = "report.html"


def write_report(course: Course, classes: Classes, path: Path) -> None:
    overviews = [
        Overview(assignment, standings, Register.of(course.root, assignment).unplaced)
        for assignment, standings in classes.items()
    ]
    write_whole(path, _page(overviews, path.resolve().parent).encode(errors="replace"))


def _page(overviews: list[Overview], folder: Path) -> str:
    """Its links to the feedback pages hold from `folder`."""

    def link(page: Path) -> str:
        if page.drive != folder.drive:
            return page.as_uri()
        return "./" + quote(Path(relpath(page, folder)).as_posix())

    return template_in(TEMPLATE, link=link).render(overviews=overviews)
