"""The two commands that make a folder. Neither may overwrite anything."""

import json
import os
import re
import subprocess
import sys

import pytest

from basketlab import solution
from basketlab.errors import BasketlabError
from basketlab_grader.course import Course, create_course
from basketlab_grader.course.files import files_in
from basketlab_grader.exercises import assignments
from basketlab_grader.publishing.jupyter import lesson_to_open


def test_init_gives_every_master_and_a_seed_of_its_own(tmp_path, basketlab):
    for name in ("one", "my cours é"):
        assert basketlab("init", tmp_path / name).exit_code == 0
    one, other = Course(tmp_path / "one"), Course(tmp_path / "my cours é")
    assert one.assignments == assignments()
    assert one.seed != other.seed
    assert re.fullmatch("[0-9a-f]{64}", one.seed)
    assert os.name == "nt" or (one.root / "secret_seed.txt").stat().st_mode & 0o077 == 0


def test_init_again_keeps_edits_and_restores_what_is_missing(tmp_path, basketlab):
    course = create_course(tmp_path)
    for file in (course.master("01_measures"), tmp_path / "course.toml"):
        file.write_bytes(file.read_bytes() + b"\n\n")
    before = files_in(tmp_path)
    course.master("02_apriori").unlink()
    assert "Added source_notebooks/02_apriori" in basketlab("init", tmp_path).output
    assert files_in(tmp_path) == before


def test_init_leaves_another_nbgrader_course_alone(tmp_path, basketlab):
    (tmp_path / "nbgrader_config.py").write_text("c = get_config()", encoding="utf-8")
    assert "another nbgrader course" in basketlab("init", tmp_path).output
    assert list(files_in(tmp_path)) == ["nbgrader_config.py"]


def test_a_lost_seed_is_never_replaced_unasked(tmp_path):
    create_course(tmp_path)
    (tmp_path / "secret_seed.txt").unlink()
    with pytest.raises(BasketlabError, match="has no secret_seed"):
        Course(tmp_path).suites("01_measures")


@pytest.mark.parametrize("typed", ["02_apriori", "2", "02", "Apriori", "release/02_apriori/"])
def test_an_assignment_has_short_names(tmp_path, typed):
    assert create_course(tmp_path).assignment(typed) == "02_apriori"


def test_a_wrong_folder_or_lesson_gets_one_sentence(tmp_path, basketlab):
    outside = basketlab("release", cwd=tmp_path)
    create_course(tmp_path)
    unknown = basketlab("release", "99", cwd=tmp_path / "source_notebooks")
    for result, cause in [(outside, "not a course folder"), (unknown, "no assignment '99'")]:
        assert result.exit_code == 1
        assert cause in result.output
        assert len(result.output.splitlines()) == 1


def test_learn_writes_blank_lessons_and_keeps_work(tmp_path, basketlab, monkeypatch, capsys):
    assert basketlab("learn", "--no-open", cwd=tmp_path).exit_code == 0
    folder = tmp_path / "my_lessons"
    for lesson in assignments():
        assert "BEGIN SOLUTION" not in (folder / lesson / f"{lesson}.ipynb").read_text("utf-8")
    assert lesson_to_open(folder).name == "01_measures.ipynb"

    work = folder / "02_apriori" / "02_apriori.ipynb"
    work.write_text(json.dumps({"my": "work"}), encoding="utf-8")
    (work.parent / ".ipynb_checkpoints").mkdir()
    before = files_in(folder)
    (folder / "01_measures" / "01_measures.ipynb").unlink()
    assert "Wrote 01_measures in" in basketlab("learn", "--no-open", cwd=folder).output
    assert files_in(folder) == before
    assert lesson_to_open(folder) == work

    monkeypatch.chdir(work.parent)
    solution("prune")
    shown = capsys.readouterr().out
    assert "def prune(" in shown
    assert "NotImplementedError" not in shown


@pytest.mark.parametrize("folder", ["source_notebooks", "release", "release/01_measures/more"])
def test_learn_puts_no_solutions_where_a_class_would_get_them(tmp_path, basketlab, folder):
    before = files_in(create_course(tmp_path).root)
    assert "instructor's course" in basketlab("learn", folder, "--no-open", cwd=tmp_path).output
    assert files_in(tmp_path) == before


def test_output_can_be_saved_where_the_system_encoding_lacks_a_letter(tmp_path):
    command = [sys.executable, "-m", "basketlab_grader", "init", "数据"]
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, cwd=tmp_path, env=windows, capture_output=True, check=True)
    assert "Made the course 数据" in done.stdout.decode("utf-8")
