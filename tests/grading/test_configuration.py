"""A course whose nbgrader settings move something is refused before anything is written."""

import json

import pytest
from course_editing import write
from grading.desk import A
from traitlets.config import Config

COMMANDS = [["release", A], ["collect", A, "s2.ipynb"], ["grade"], ["export"], ["report"]]
MOVES = [
    ("db_url", "sqlite:///elsewhere.db"),
    ("db_url", "postgresql:///marks"),
    ("root", ".."),
    ("source_directory", "source"),
    ("release_directory", "handed_out"),
    ("submitted_directory", "work/handed_in"),
    ("autograded_directory", "marked"),
    ("feedback_directory", "pages"),
    ("directory_structure", "{nbgrader_step}/{assignment_id}/{student_id}"),
]


def files_of(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_every_command_refuses_every_move(desk):
    desk.hand_in("s1")
    write(desk.course, "s2.ipynb", json.dumps(desk.notebook()))
    for setting, value in MOVES:
        desk.configure(f"c.CourseDirectory.{setting} = {value!r}")
        before = files_of(desk.root)
        for command in COMMANDS:
            done = desk.basketlab(*command, cwd=desk.root)
            assert done.exit_code == 1
            (line,) = done.output.splitlines()
            assert f"CourseDirectory.{setting}" in line
        assert files_of(desk.root) == before


def test_the_json_file_counts_too(desk):
    desk.hand_in("s1")
    write(desk.course, "nbgrader_config.json", '{"CourseDirectory": {"db_url": "sqlite:///a.db"}}')
    assert "CourseDirectory.db_url" in desk.basketlab("grade", cwd=desk.root).output


def test_settings_that_move_nothing_are_accepted(desk):
    desk.hand_in("s1")
    desk.configure(
        "import os\n"
        "c.CourseDirectory.root = os.getcwd()\n"
        f"c.CourseDirectory.db_url = 'sqlite:///{desk.root.as_posix()}/gradebook.db'\n"
        "c.CourseDirectory.submitted_directory = './submitted/'\n"
        "c.CourseDirectory.course_id = 'mining101'"
    )
    assert desk.basketlab("grade", cwd=desk.root / "release").exit_code == 0
    assert desk.totals() == {"s1": desk.full}


@pytest.mark.parametrize("where", ["course's file", "command line"])
@pytest.mark.parametrize("setting", ["db_url", "autograded_directory"])
def test_formgraders_button_refuses_too(desk, where, setting):
    desk.hand_in("s1")
    copy = desk.root / "copy.db"
    copy.write_bytes(desk.course.gradebook.read_bytes())
    value = f"sqlite:///{copy}" if setting == "db_url" else "marked"
    if where == "course's file":
        desk.configure(f"c.CourseDirectory.{setting} = {value!r}")
    outcome = desk.formgrader(Config({"CourseDirectory": {setting: value}})).autograde(A, "s1")
    assert not outcome["success"]
    assert f"CourseDirectory.{setting}" in outcome["log"] + outcome["error"]
    assert not list(desk.root.glob(f"*/s1/{A}/*.html"))
    assert sum(desk.totals().values()) == 0
    if where == "course's file":
        assert copy.read_bytes() == desk.course.gradebook.read_bytes()
