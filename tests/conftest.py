"""Fixtures for any test that needs a course."""

import contextlib
import shutil

import pytest
from click.testing import CliRunner
from filelock import FileLock

from basketlab_grader.cli import main
from basketlab_grader.course import Course, create_course


@pytest.fixture(scope="session")
def released_course(tmp_path_factory, request):
    """A course with every lesson released, made once for all workers. Only read it."""
    shared = tmp_path_factory.getbasetemp()
    if hasattr(request.config, "workerinput"):
        shared = shared.parent
    root = shared / "released-course"
    with FileLock(shared / "released-course.lock"):
        if not (root / "release" / "student-pack.zip").exists():
            from basketlab_grader.publishing.release import release

            course = create_course(root)
            (root / "secret_seed.txt").write_text("the-same-seed-on-every-test-run", "utf-8")
            for assignment in course.assignments:
                course.suites(assignment)
            release(course, course.assignments, prove=False)
    return Course(root)


@pytest.fixture
def course(released_course, tmp_path):
    """A copy of the released course that a test may change."""
    return Course(shutil.copytree(released_course.root, tmp_path / "course"))


@pytest.fixture(scope="session")
def basketlab():
    """`basketlab("release", "01", cwd=folder)` runs the command here and gives click's Result."""

    def run(*arguments, cwd="."):
        with contextlib.chdir(cwd):
            return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    return run
