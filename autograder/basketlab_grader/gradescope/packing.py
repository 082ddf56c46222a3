"""Writes `autograder.zip`. It carries this very copy of basketlab, so the marks are the same."""

import stat
from importlib.metadata import packages_distributions, requires
from pathlib import Path
from zipfile import ZipInfo

import nbformat
from packaging.requirements import Requirement

import basketlab
import basketlab_grader
import basketlab_reference
from basketlab_grader.activity import require_released_table
from basketlab_grader.course import Course
from basketlab_grader.course.files import Files, files_in
from basketlab_grader.course.syllabus import ACTIVITY
from basketlab_grader.gradescope.paper import FILE, MASTER, Paper
from basketlab_grader.marking import references_of
from basketlab_grader.publishing.adapting import adapted_master
from basketlab_grader.publishing.student_project import NEEDS
from basketlab_grader.writing import zipped

SCRIPTS = ("setup.sh", "run_autograder")
ALWAYS_NEEDED = {"beautifulsoup4", "numpy", "pandas", "psutil", "py-landlock", "pyseccomp"}
_UNIX = 3


def paper_of(course: Course, assignment: str, visibility: str) -> Paper:
    if assignment == ACTIVITY:
        require_released_table(course.root, course.release(assignment))
    defined = course.syllabus.defined(assignment)
    references = references_of(defined, course.with_prerequisites(assignment))
    return Paper(assignment, course.suites(assignment), references, visibility)


def autograder_zip(course: Course, paper: Paper) -> bytes:
    master = nbformat.writes(adapted_master(course.syllabus, paper.assignment))
    files = _code() | {f"{MASTER}/{paper.assignment}.ipynb": master.encode()}
    files |= {FILE: paper.as_bytes(), "requirements.txt": _requirements(paper).encode()}
    for name in SCRIPTS:  # a checkout on Windows may have changed their line endings
        files[name] = Path(__file__).with_name(name).read_bytes().replace(b"\r\n", b"\n")
    return zipped({_member(name): content for name, content in files.items()})


def _member(name: str) -> ZipInfo:
    member = ZipInfo(name)
    member.create_system = _UNIX  # or the modes are ignored
    member.external_attr = (stat.S_IFREG | (0o755 if name in SCRIPTS else 0o644)) << 16
    return member


def _code() -> Files:
    homes = {basketlab: "student", basketlab_reference: "grader", basketlab_grader: "grader"}
    files: Files = {}
    for package, home in homes.items():
        files |= files_in(Path(package.__path__[0]), f"{home}/{package.__name__}/")
    return {name: content for name, content in files.items() if "/bundled/" not in name}


def _requirements(paper: Paper) -> str:
    """Only what this assignment's answers may import, in the versions that basketlab asks for."""
    modules = {library.split(".")[0] for suite in paper.suites for library in suite.libraries}
    names = ALWAYS_NEEDED | (NEEDS if "basketlab" in modules else set())
    if others := modules - {"basketlab"}:
        installed = packages_distributions()
        names |= {name for module in others for name in installed.get(module, [])}
    ours = map(Requirement, requires("basketlab") or [])
    versions = {each.name: each.specifier for each in ours}
    return "".join(f"{name}{versions.get(name, '')}\n" for name in sorted(names))
