"""The report: one file that loads nothing and runs nothing."""

from os.path import relpath
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined

from basketlab_grader.course import Course
from basketlab_grader.grading.filing import write_whole
from basketlab_grader.grading.outcome import shown
from basketlab_grader.lms.exporting import Classes
from basketlab_grader.lms.register import Register
from basketlab_grader.reporting.overview import Overview, outcome

TEMPLATE = Path(__file__).with_name("report.html.j2")
REPORT = "report.html"


def write_report(course: Course, classes: Classes, path: Path) -> None:
    overviews = [
        Overview(assignment, standings, Register.of(course.root, assignment).unplaced)
        for assignment, standings in classes.items()
    ]
    write_whole(path, report_page(overviews, path.resolve().parent).encode(errors="replace"))


def report_page(overviews: list[Overview], folder: Path) -> str:
    """Its links to the feedback pages hold from `folder`."""

    def link(page: Path) -> str:
        if page.drive != folder.drive:
            return page.as_uri()
        return "./" + quote(Path(relpath(page, folder)).as_posix())

    environment = Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    environment.filters.update(shown=shown, link=link, outcome=outcome)
    return environment.from_string(TEMPLATE.read_text(encoding="utf-8")).render(overviews=overviews)
