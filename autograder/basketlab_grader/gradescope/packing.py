"""Writes `autograder.zip`. It carries this very copy of basketlab, so the marks are the same."""

import io
import stat
from importlib.metadata import packages_distributions, requires
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import nbformat
from packaging.requirements import Requirement

import basketlab
import basketlab_grader
import basketlab_reference
from basketlab_grader.course import Course
from basketlab_grader.course.files import Files, files_in
from basketlab_grader.gradescope.paper import FILE, MASTER, Paper
from basketlab_grader.marking import references_of
from basketlab_grader.publishing.adapting import adapted_master
from basketlab_grader.publishing.student_project import NEEDS

SCRIPTS = ("setup.sh", "run_autograder")
ALWAYS_NEEDED = {"beautifulsoup4", "numpy", "pandas", "psutil"}


def paper_of(course: Course, assignment: str, visibility: str) -> Paper:
    defined = course.syllabus.defined(assignment)
    references = references_of(defined, course.with_prerequisites(assignment))
    return Paper(assignment, course.suites(assignment), references, visibility)


def autograder_zip(course: Course, paper: Paper) -> bytes:
    master = nbformat.writes(adapted_master(course.syllabus, paper.assignment))
    files = _code() | {f"{MASTER}/{paper.assignment}.ipynb": master.encode()}
    files |= {FILE: paper.as_bytes(), "requirements.txt": _requirements(paper).encode()}
    for name in SCRIPTS:  # a checkout on Windows may have changed their line endings
        files[name] = Path(__file__).with_name(name).read_bytes().replace(b"\r\n", b"\n")
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = ZipInfo(name)
            member.create_system = 3  # Unix, or the modes are ignored
            member.external_attr = (stat.S_IFREG | (0o755 if name in SCRIPTS else 0o644)) << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()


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
