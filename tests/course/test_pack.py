"""What the student pack and the wheel hold, and what they must not."""

import ast
import inspect
import re
import sys
import tomllib
from importlib import import_module
from importlib.metadata import packages_distributions
from pkgutil import walk_packages
from zipfile import ZipFile

import nbformat
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import basketlab_reference


def unzipped(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name).decode(errors="ignore") for name in archive.namelist()}


@pytest.fixture(scope="module")
def pack(released_course):
    return unzipped(released_course.root / "release" / "student-pack.zip")


@pytest.fixture(scope="module")
def wheel(released_course):
    [path] = released_course.root.glob("release/basketlab_student-*-py3-none-any.whl")
    return unzipped(path)


def test_the_pack_is_the_lessons_and_one_small_project(pack, released_course):
    project = {"README.md", "LICENSE", "environment.yml", "pyproject.toml", "src"}
    assert {name.split("/")[0] for name in pack} == project | set(released_course.assignments)
    assert "Permission is hereby granted" in pack["LICENSE"]
    assert "nbgrader" not in pack["pyproject.toml"]


def test_the_wheel_is_the_same_package_without_jupyter(pack, wheel):
    package = {name.removeprefix("src/"): pack[name] for name in pack if name.startswith("src/")}
    assert {name: text for name, text in wheel.items() if ".dist-info" not in name} == package
    [metadata] = [text for name, text in wheel.items() if name.endswith("/METADATA")]
    assert "Requires-Dist: pandas" in metadata
    assert "Requires-Dist: jupyter" not in metadata


def test_all_that_students_import_is_declared(pack):
    code = [text for name, text in pack.items() if name.endswith(".py")]
    for notebook in (nbformat.reads(pack[name], 4) for name in pack if name.endswith(".ipynb")):
        code += [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    statement = re.compile(r"^\s*(?:from (\w+)[\w.]* import |import (\w+)[\w. ]*$)", re.MULTILINE)
    imported = {"".join(names) for text in code for names in statement.findall(text)}
    owners = packages_distributions()
    outside = imported - sys.stdlib_module_names - {"basketlab"}
    needed = {canonicalize_name(owners.get(module, [module])[0]) for module in outside}
    listed = tomllib.loads(pack["pyproject.toml"])["project"]["dependencies"]
    brought_along = {"ipython", "traitlets", "llvmlite"}  # by ipywidgets and Numba
    assert "pandas" in needed
    assert needed - brought_along <= {Requirement(line).name for line in listed}


def reference_bodies():
    for found in walk_packages(basketlab_reference.__path__, "basketlab_reference."):
        source = inspect.getsource(import_module(found.name))
        for function in ast.parse(source).body:
            if isinstance(function, ast.FunctionDef):
                body = function.body[bool(ast.get_docstring(function)) :]
                yield (
                    function.name,
                    "".join(source.splitlines()[body[0].lineno - 1 : body[-1].end_lineno]),
                )


def test_nothing_that_goes_out_holds_a_solution_or_the_seed(pack, wheel, released_course):
    def squeezed(text):
        return re.sub(r"\\n|\W", "", text)

    bodies = {name: squeezed(body) for name, body in reference_bodies()}
    secrets = {name: body for name, body in bodies.items() if len(body) > 30}
    assert {"join", "insert", "mine_tree"} <= secrets.keys()
    secrets["seed"] = squeezed(released_course.seed)
    for file, text in (pack | wheel).items():
        plain = squeezed(text)
        assert [name for name, secret in secrets.items() if secret in plain] == [], file
        assert "solutions.json" not in file


def test_grading_draws_other_cases_than_the_pack_shows(pack, released_course):
    [suite] = [suite for suite in released_course.suites("02_apriori") if suite.name == "apriori"]
    shown = pack["02_apriori/basketlab-checks.json"].replace("\\", "")
    seen = [case.arguments.replace("\\", "") in shown for case in suite.cases]
    assert any(seen)
    assert not all(seen)
