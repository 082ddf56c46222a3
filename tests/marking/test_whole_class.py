"""The awkward class, through the real `basketlab grade`."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from marking.awkward_class import APRIORI, CLASS, GROWTH, Targets
from marking.handed_in import Work

from basketlab_grader.course import Course
from basketlab_grader.grading.results import results_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's confinement")


@contextmanager
def process(code):
    with subprocess.Popen([sys.executable, "-c", code]) as running:
        try:
            yield running
        finally:
            running.kill()


@contextmanager
def school(released_course, home, students, layout="site-packages"):
    """A course with these students' work handed in, and the grader installed beside it."""
    course = Course(shutil.copytree(released_course.root, home / "course"))
    packages = home / layout
    for name in ("basketlab", "basketlab_reference", "basketlab_grader"):
        shutil.copytree(Path(import_module(name).__file__).parent, packages / name)
    with (
        socket.create_server(("127.0.0.1", 0), backlog=500) as listener,
        process("import time; time.sleep(3600)") as bystander,
    ):
        targets = Targets(course.root, packages, listener.getsockname()[1], bystander.pid)
        for each in students:
            work = Work(course, each.assignment)
            each.act(work, targets)
            work.save(course.submitted(each.name, each.assignment))
        temporary = Path(tempfile.mkdtemp(dir=home))
        variables = {"PYTHONPATH": packages, "TMPDIR": temporary, "INSTRUCTORS_TOKEN": "secret"}
        yield SimpleNamespace(
            course=course,
            listener=listener,
            temporary=temporary,
            environment=os.environ | {name: str(value) for name, value in variables.items()},
        )


def start_grading(place, *options, before="", **variables):
    code = f"{before}\nfrom basketlab_grader.cli import main; main()"
    return subprocess.Popen(
        [sys.executable, "-c", code, "grade", APRIORI, GROWTH, *options],
        cwd=place.course.root,
        env=place.environment | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def grade(place, *options, **variables):
    with start_grading(place, *options, **variables) as command:
        place.output = command.communicate()[0]
    assert "Traceback" not in place.output, place.output
    place.exit_code = command.returncode
    found = (result for a in (APRIORI, GROWTH) for result in results_of(place.course, a))
    return {result.student: result for result in found}


def left_running(place):
    """Every process of a run has the run's temporary folder in its environment."""
    mark = str(place.temporary)
    everyone = psutil.process_iter(["environ"])
    return [p for p in everyone if (p.info["environ"] or {}).get("TMPDIR", "").startswith(mark)]


def named(*names):
    return [each for each in CLASS if each.name in names]


def assert_fair(student, result):
    assert student.problem in result.problem
    assert bool(result.problem) == bool(student.problem), result.problem
    if student.problem:
        assert result.problem in " ".join(result.attention)
        return
    marks = [mark for mark in result.marks if mark.report]
    said = "\n".join([*result.repairs, *(mark.report.text for mark in marks)])
    expected = {m.name: 0 if m.name in student.loses else m.max_points for m in marks}
    assert len(marks) >= 5
    assert {mark.name: mark.points for mark in marks} == expected, said
    assert student.told in said


@pytest.fixture(scope="module")
def graded(released_course, tmp_path_factory):
    with school(released_course, tmp_path_factory.mktemp("class"), CLASS) as place:
        place.results = grade(place)
        yield place


def test_each_student_gets_a_fair_mark_and_the_reason(graded, subtests):
    """One test, so that a parallel run does not grade the class once in every worker."""
    for student in CLASS:
        with subtests.test(student.name):
            assert_fair(student, graded.results[student.name])

    with subtests.test("tidy work needs no repair"):
        for name in ("tidy", "tidy_with_carried_functions"):
            assert graded.results[name].repairs == []
            assert "in place of" not in str(graded.results[name].reports)
    with subtests.test("repairs and problems are told"):
        page = graded.results["renamed_file"].page.read_text("utf-8")
        assert "Copy of 02_apriori (1).ipynb was marked" in page
        assert "cut_short" in graded.output
        assert graded.results["huge_outputs"].page.stat().st_size < 200_000
    with subtests.test("nothing is left behind"):
        assert left_running(graded) == []
        assert list(graded.temporary.iterdir()) == []
        assert not (graded.course.root / "written-by-a-student").exists()
        graded.listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            graded.listener.accept()


NO_LANDLOCK = """
import errno, pyseccomp
kernel = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
kernel.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
kernel.load()
"""


def test_without_confinement_nothing_runs_until_the_course_allows_it(released_course, tmp_path):
    """The second half also shows that it is the confinement that stops these students."""
    students = [each for each in CLASS if each.needs_confinement or each.name == "tidy"]
    with school(released_course, tmp_path, students) as place:
        assert grade(place, before=NO_LANDLOCK) == {}
        assert place.exit_code == 1
        assert all(way in place.output for way in ("WSL", "Gradescope", "confined = false"))
        assert not (place.course.root / "written-by-a-student").exists()

        (place.course.root / "course.toml").write_text("confined = false", "utf-8")
        results = grade(place, before=NO_LANDLOCK)
    for student in students:
        assert all(r.status == "right" for r in results[student.name].reports.values()), student


def test_the_spawn_path_in_an_editable_install(released_course, tmp_path):
    students = named("crash", "endless_loop", "reads_the_reference", "reads_the_check_cases")
    with school(released_course, tmp_path, students, layout="checkout") as place:
        results = grade(place, BASKETLAB_START_METHOD="spawn")
        assert left_running(place) == []
    for student in students:
        assert_fair(student, results[student.name])


def test_a_killed_run_leaves_nothing_running(released_course, tmp_path):
    with school(released_course, tmp_path, named("waits_for_ever", "endless_loop")) as place:
        with start_grading(place) as command:
            while command.poll() is None and not any(map(is_child, left_running(place))):
                pass
            command.kill()
        assert command.returncode == -9
        psutil.wait_procs(left_running(place), timeout=30)
        assert left_running(place) == []
        assert list(place.temporary.iterdir()) == []


def is_child(process):
    try:
        return "fork" in process.cmdline() and "fork" in process.parent().cmdline()
    except psutil.Error:
        return False


@pytest.mark.thorough
def test_ten_runs_give_the_same_marks_even_under_load(graded):
    def marks(results):
        return {name: [(m.name, m.points) for m in each.marks] for name, each in results.items()}

    for run in range(10):
        with ExitStack() as load:
            for _ in range(2 * os.cpu_count() if run % 3 == 0 else 0):
                load.enter_context(process("while True: pass"))
            results = grade(graded, "--force")
        assert marks(results) == marks(graded.results)
        for student in CLASS:
            assert_fair(student, results[student.name])
