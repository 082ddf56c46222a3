"""course.toml, as instructors type it."""

from datetime import datetime
from random import Random

import pytest

from basketlab.errors import BasketlabError
from basketlab_grader.course import Course, create_course
from basketlab_grader.course.settings import Late, Settings, read_settings


def settings(tmp_path, text, encoding="utf-8"):
    (tmp_path / "course.toml").write_text(text, encoding=encoding)
    return read_settings(tmp_path / "course.toml")


def test_a_new_course_has_the_defaults(tmp_path):
    assert create_course(tmp_path).settings == Settings()


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("2030-01-14 17:00:00", datetime(2030, 1, 14, 22)),
        ("2030-07-14T17:00:00", datetime(2030, 7, 14, 21)),
        ("2030-01-14 17:00:00+01:00", datetime(2030, 1, 14, 16)),
        ("2030-01-14", datetime(2030, 1, 15, 4, 59, 59)),
        ('"2030-01-14"', datetime(2030, 1, 15, 4, 59, 59)),
        ('"2030-01-14 17:00"', datetime(2030, 1, 14, 22)),
    ],
)
def test_dates_come_out_in_utc(tmp_path, typed, utc):
    text = f'time_zone = "America/New_York"\n[due]\n01_measures = {typed}'
    assert settings(tmp_path, text).due_date("01_measures") == utc


def test_an_extension_is_for_one_student_and_one_lesson(tmp_path):
    read = settings(
        tmp_path, "[due]\na = 2030-01-01 00:00:00Z\n[extensions.1001]\na = 2030-01-05 00:00:00Z"
    )
    assert read.due_date("a", "1001") == datetime(2030, 1, 5)
    assert read.due_date("a", "1002") == datetime(2030, 1, 1)
    assert read.due_date("b", "1001") is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_by_notepad(tmp_path, encoding):
    assert settings(tmp_path, "# café\n[points]\njoin = 3", encoding).points == {"join": 3}


@pytest.mark.parametrize(
    ("hours", "off"), [(0, 0), (0.25, 0), (0.26, 2), (24.25, 2), (24.3, 4), (500, 15)]
)
def test_the_late_penalty(hours, off):
    assert Late(percent_per_day=10, grace_minutes=15).penalty(15, 20, hours * 3600) == off


def test_later_never_earns_more_and_nobody_goes_below_zero():
    random = Random(0)
    for _ in range(500):
        late, points = Late(random.uniform(1, 100), random.uniform(0, 60)), random.uniform(0, 20)
        sooner, later = sorted(random.uniform(-1e5, 1e6) for _ in range(2))
        assert 0 <= late.penalty(points, 20, sooner) <= late.penalty(points, 20, later) <= points


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("dorp = []", "dorp"),
        ("drop = [", "course.toml"),
        ("[points]\njoin = -1", "points"),
        ("[points]\njoin = nan", "points"),
        ("[points]\njion = 3", "Did you mean join"),
        ("[points]\ncheck_join = 3", "no such exercise"),
        ('drop = ["02_apriory"]', "Did you mean 02_apriori"),
        ('solutions = ["01_measure"]', "Did you mean 01_measures"),
        ('[due]\n01_measures = "01/02/2030"', "not a date"),
        ("[due]\n01_measures = 17:00:00", "not a date"),
        ("[extensions.s001]\nlesson1 = 2030-01-01", "lesson1"),
        ('time_zone = "Eastern"', "not a time zone"),
        ('wheel_address = "https://example.org/$(ls).whl"', "wheel_address"),
        ("[late]\ngrace_minutes = 5", "percent_per_day"),
    ],
)
def test_a_slip_gets_one_sentence_and_is_never_ignored(tmp_path, text, named):
    create_course(tmp_path)
    (tmp_path / "course.toml").write_text(text, encoding="utf-8")
    with pytest.raises(BasketlabError, match=named) as raised:
        _ = Course(tmp_path).assignments
    assert "\n" not in str(raised.value)
