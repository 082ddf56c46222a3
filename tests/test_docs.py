"""Every `python` and `sh` block of the manual runs, and every link leads somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from basketlab_grader.simulation import simulated_class
from basketlab_grader.simulation.canvas import canvas_download, canvas_grades

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def script_of(page, language):
    blocks = re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))
    return "\n".join(blocks)


def each_page(*languages):
    pages = [page for page in PAGES if any(script_of(page, name) for name in languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def run(tmp_path):
    """Runs a command in an empty folder, where nbgrader has an exchange of its own."""
    for name in ("work", "exchange", "jupyter"):
        (tmp_path / name).mkdir()
    (tmp_path / "jupyter" / "nbgrader_config.py").write_text(
        f"c.Exchange.root = {str(tmp_path / 'exchange')!r}\n"
        f"c.Exchange.cache = {str(tmp_path / 'cache')!r}\n",
        encoding="utf-8",
    )
    variables = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "JUPYTER_CONFIG_DIR": str(tmp_path / "jupyter"),
    }

    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path / "work", env=variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def download_from_the_lms(course, folder):
    students = simulated_class(course, "01_measures", 2)
    folder.mkdir()
    (folder / "submissions.zip").write_bytes(canvas_download(students, "01_measures"))
    (folder / "grades.csv").write_bytes(canvas_grades(students, "01_measures"))


@each_page("python", "sh")
def test_examples_and_commands_run(page, run, tmp_path, request):
    (tmp_path / "example.py").write_text(script_of(page, "python"), "utf-8")
    printed = run(sys.executable, tmp_path / "example.py")
    for quoted in re.findall(r"(?ms)^```\n\n```text\n(Not yet.*?)^```", page.read_text("utf-8")):
        assert quoted in printed
    if page.name == "instructor.md":
        course = request.getfixturevalue("released_course")
        download_from_the_lms(course, tmp_path / "work" / "my_course")
    if page.name != "README.md":  # its commands install basketlab, so tests/installing runs them
        run("bash", "-ec", script_of(page, "sh"))


@each_page("text")
def test_no_command_hides_in_a_block_that_is_not_run(page):
    assert re.findall(r"(?m)^(?:basketlab|nbgrader|python) .*", script_of(page, "text")) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
