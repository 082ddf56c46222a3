import shutil

import pytest
from grading.desk import Desk, with_essay

from basketlab_grader.course import Course
from basketlab_grader.marking import Marker


@pytest.fixture
def desk(course, basketlab):
    return Desk(course, basketlab)


@pytest.fixture(scope="session")
def essay_course(released_course, tmp_path_factory):
    root = shutil.copytree(released_course.root, tmp_path_factory.mktemp("essay") / "course")
    return with_essay(Course(root))


@pytest.fixture
def essay_desk(essay_course, basketlab, tmp_path):
    return Desk(Course(shutil.copytree(essay_course.root, tmp_path / "course")), basketlab)


@pytest.fixture
def ran(monkeypatch):
    """The exercises that were really run, by student."""
    seen, mark = {}, Marker.mark

    def watched(marker, jobs):
        seen.update({job.key: [suite.name for suite in job.suites] for job in jobs})
        return mark(marker, jobs)

    monkeypatch.setattr(Marker, "mark", watched)
    return seen
