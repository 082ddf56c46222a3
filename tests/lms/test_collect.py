"""`basketlab collect`, on downloads that are named as each LMS's documentation says."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from basketlab_grader.lms import archive, notebooks
from basketlab_grader.writing import zipped

A = "01_measures"


def work(tag, lesson=A, source="def support(itemset, baskets):\n    return 1"):
    """A small notebook that can be told from any other by its tag."""
    metadata = {"tag": tag} | ({"basketlab": {"assignment": lesson}} if lesson else {})
    return json.dumps({"cells": [{"cell_type": "code", "source": source}], "metadata": metadata})


@pytest.fixture
def collect(course, basketlab, tmp_path):
    def run(files, *options, name="download.zip"):
        (tmp_path / name).write_bytes(files if isinstance(files, bytes) else zipped(files))
        return basketlab("collect", A, tmp_path / name, *options, cwd=course.root)

    return run


def filed(course):
    paths = course.root.glob(f"submitted/*/{A}/{A}.ipynb")
    return {path.parts[-3]: json.loads(path.read_bytes())["metadata"]["tag"] for path in paths}


def times(course):
    paths = course.root.glob(f"submitted/*/{A}/timestamp.txt")
    return {path.parts[-3]: path.read_text() for path in paths}


def test_canvas(course, collect):
    result = collect(
        {
            f"öne_1001_70001_{A}.ipynb": work("old"),
            f"öne_1001_70009_{A}-1.ipynb": work("new"),
            "two_LATE_1002_70002_2026_10_lab.ipynb": work("late"),
            "team_2_1003_70003_lab.ipynb": work("team"),
            "four_1004_70004_2026_lab.ipynb.txt": work("year"),
            "five_1005_70005_lab.pdf": "%PDF",
            "six_1006_70006_lab.ipynb": work("other", "02_apriori"),
            "seven_1007_text.html": "<p>soon</p>",
            "anon_Xy3zA_70008_lab.ipynb": work("anonymous"),
            "stray.ipynb": work("stray"),
            "__MACOSX/._two_LATE_1002_70002_lab.ipynb": "junk",
        }
    )
    assert filed(course) == {
        "1001": "new",
        "1002": "late",
        "1003": "team",
        "1004": "year",
        "anon_Xy3zA": "anonymous",
    }
    assert times(course) == {}
    assert (
        "Marked LATE, with no time, so any penalty is for the LMS to apply:\n  two (1002)\n"
        in result.output
    )
    assert result.output.split("Not placed:\n")[1].splitlines() == [
        "  stray.ipynb names no student",
        "  five_1005_70005_lab.pdf is not a notebook; nothing was collected for five (1005)",
        "  seven_1007_text.html is not a notebook; nothing was collected for seven (1007)",
        "  six_1006_70006_lab.ipynb is the notebook of 02_apriori; nothing was collected for six "
        "(1006)",
    ]


@pytest.mark.parametrize("name", ["two_LATE_1002_70002_a", "two_1002_70002_a", "70002_a"])
def test_ids_in_a_students_own_file_name_are_not_taken(course, collect, name):
    collect({f"one_1001_70001_{name}.ipynb": work(1), "two_1002_70002_a.ipynb": work(2)})
    assert filed(course) == {"1001": 1, "1002": 2}


def test_moodle_in_each_of_its_forms(course, collect):
    result = collect(
        {
            "all/Stude\u0301nt One_2001_assignsubmission_file/lab.ipynb": work("folder"),
            "all/Stude\u0301nt One_2001_assignsubmission_file/.ipynb_checkpoints/a.ipynb": work(0),
            "all/Student Two_2002_assignsubmission_file_/lab.ipynb": work("old folder"),
            "all/s003_Student Two_2003_assignsubmission_file_01_2_3_lab.ipynb": work("flat"),
        }
    )
    assert result.output == f"Collected {A} from a Moodle download: 3 new.\n"
    assert filed(course) == {"2001": "folder", "2002": "old folder", "2003": "flat"}
    with closing(sqlite3.connect(course.gradebook)) as database:
        names = database.execute("SELECT last_name FROM student WHERE id = '2001'").fetchall()
    assert names == [("Studént One",)]


def receipt(login, sent, file=""):
    return (
        f"Name: Student {login} ({login})\nAssignment: Lab_1\nDate Submitted: {sent}\n"
        f"Files:\n\tOriginal filename: x.ipynb\n\tFilename: {file}\n"
    )


def test_blackboard(course, collect):
    first, second = "2026-01-03-15-30-10", "2026-01-04-09-00-00"
    collect(
        {
            f"Lab_1_s_001_attempt_{first}_z.ipynb": work("first"),
            f"Lab_1_s_001_attempt_{second}_a.ipynb": work("second"),
            f"Lab_1_s_001_attempt_{second}.txt": receipt(
                "s_001", "Sunday, January 4, 2026 9:00:00 AM EST"
            ),
            f"Lab_1_t_001_attempt_{first}_a.ipynb": work("no receipt"),
            f"Lab_1_s003_attempt_{first}.txt": receipt("s003", "3. Januar 2026", "Lab5f1.ipynb"),
            "Lab5f1.ipynb": work("mangled"),
        },
        "--timezone",
        "America/New_York",
    )
    assert filed(course) == {"s_001": "second", "t_001": "no receipt", "s003": "mangled"}
    assert times(course) == {
        "s_001": "2026-01-04 14:00:00 UTC",
        "t_001": "2026-01-03 20:30:10 UTC",
        "s003": "2026-01-03 20:30:10 UTC",
    }


def test_a_receipt_gives_the_zone_unless_its_name_is_shared(course, collect):
    def download(zone):
        stem = "Lab_s001_attempt_2026-01-03-10-00-00"
        sent = f"Saturday, 3 January 2026 10:00:00 o'clock {zone}"
        return {f"{stem}_a.ipynb": work(1), f"{stem}.txt": receipt("s001", sent)}

    assert "more than one time zone" in collect(download("IST")).output
    assert not filed(course)
    collect(download("CET"))
    assert times(course) == {"s001": "2026-01-03 09:00:00 UTC"}


def test_a_receipt_may_give_an_offset_beside_its_zone(course, collect):
    stem = "Lab_s001_attempt_2026-01-03-10-00-00"
    sent = "3 January 2026 10:00:00 +0100 CET"
    collect({f"{stem}_a.ipynb": work(1), f"{stem}.txt": receipt("s001", sent)})
    assert times(course) == {"s001": "2026-01-03 09:00:00 UTC"}


def test_brightspace(course, collect):
    (course.root / "course.toml").write_text('time_zone = "Europe/Paris"')
    files = {
        "index.html": "<p>",
        "4001-9001 - Student One - Jan 3, 2026 1134 AM/a.ipynb": work("morning"),
        "4001-9001 - Student One - Jan 3, 2026 234 PM/a.ipynb": work("afternoon"),
        "4001-9001 - Student One - Jan 3, 2026 1000 PM/notes.pdf": "%PDF",
        "4002-9001 - Student Two-Part - Jul 10, 2026 1205 AM - a - 2026.ipynb": work("flat"),
        "4003-9001 - Student Three - 03-01-2026 1434/a.ipynb": work("day or month"),
    }
    assert "index.html" not in collect(files).output
    assert filed(course) == {"4001": "afternoon", "4002": "flat", "4003": "day or month"}
    assert times(course) == {"4001": "2026-01-03 13:34:00 UTC", "4002": "2026-07-09 22:05:00 UTC"}
    collect(files, "--timezone", "UTC")
    assert times(course)["4001"] == "2026-01-03 14:34:00 UTC"


def test_a_plain_folder(course, basketlab, tmp_path):
    files = {
        "s001.ipynb": work(1),
        f"s002_{A}.ipynb": work(2),
        "01 measures - Studént 3.ipynb": work(3),
        f"s004/{A}/anything.ipynb": work(4),
        f"s004/{A}/timestamp.txt": "\ufeff2026-01-03 10:00:00.123 UTC",
        f"{A}.ipynb": work(0),
        f"Copy of {A} (1).ipynb": work(0),
        f"{A}-1.ipynb": work(0),
        "Untitled2.ipynb": work(0),
        "Measures final v2.ipynb": work(0),
        "02_apriori.ipynb": work(0, "02_apriori"),
        "class list.csv": "",
        "v00512.ipynb": work(5),
    }
    for name, text in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(text, "utf-8")
    result = basketlab("collect", "1", tmp_path / "in", cwd=course.root)
    assert filed(course) == {"s001": 1, "s002": 2, "Studént_3": 3, "s004": 4, "v00512": 5}
    assert times(course) == {"s004": "2026-01-03 10:00:00 UTC"}
    assert result.output.count("names no student") == 7


def test_a_folder_round_the_class_is_no_student(course, collect):
    collect({"class/s001.ipynb": work(1), "class/s002/a.ipynb": work(2)})
    collect({f"s003/{A}.ipynb": work(3), "s003/draft.ipynb": work(3)}, name="s003.zip")
    assert filed(course) == {"s001": 1, "s002": 2, "s003": 3}


def test_two_names_with_one_id_are_not_merged(course, collect):
    result = collect({"one_2026_10_lab.ipynb": work(1), "two_2026_10_lab.ipynb": work(2)})
    assert (result.exit_code, filed(course)) == (1, {})
    assert "has the id 2026, as has a file with another name" in result.output


def test_the_lms_can_be_named(course, collect):
    files = {"one_2026_10_lab.ipynb": work(1)}
    assert "blackboard, brightspace, canvas, moodle, plain" in collect(files, "--lms", "x").output
    collect(files, "--lms", "Plain")
    assert filed(course) == {"one_2026_10_lab": 1}


def test_a_damaged_gradebook_is_a_sentence(course, collect):
    course.gradebook.write_text("x" * 999)
    assert "cannot be used" in collect({"one_1001_70001_a.ipynb": work(1)}).output


def test_a_student_zips_the_whole_pack(course, collect):
    stub = "def support(itemset, baskets):\n    raise NotImplementedError"
    pack = {
        f"pack/{A}/{A}.ipynb": work("blank", source=stub),
        f"pack/{A}/mine.ipynb": work("work"),
        f"pack/{A}/scratch.ipynb": work("scratch", None, "1 + 1"),
        "pack/02_apriori/02_apriori.ipynb": work("next", "02_apriori"),
        "pack/README.md": "",
    }
    bare = {"a.ipynb": work("bare", None, "def prune(candidates, level): ...")}
    result = collect({"one_1001_70001_p.zip": zipped(pack), "two_1002_70002_p.zip": zipped(bare)})
    assert filed(course) == {"1001": "work"}
    assert "two_1002_70002_p.zip/a.ipynb is the notebook of 02_apriori" in result.output


@pytest.mark.parametrize("lesson", ["03_fp_tree", "04_fp_growth", "07_activity_11"])
def test_the_work_is_found_among_real_notebooks_that_lost_their_metadata(
    course, basketlab, tmp_path, lesson
):
    def bare(path, tag):
        cells = json.loads(path.read_bytes())["cells"]
        return json.dumps({"cells": [{"source": c["source"]} for c in cells], "tag": tag})

    blanks = {f"a{a}.ipynb": bare(course.release(a) / f"{a}.ipynb", 0) for a in course.released}
    masters = {f"b{a}.ipynb": bare(course.master(a), a) for a in course.released}
    (tmp_path / "in.zip").write_bytes(zipped({"s001.zip": zipped(blanks | masters)}))
    result = basketlab("collect", lesson, tmp_path / "in.zip", cwd=course.root)
    assert (
        json.loads((course.submitted("s001", lesson) / f"{lesson}.ipynb").read_bytes())["tag"]
        == lesson
    )
    assert result.output.count("and not") == 1


def test_a_name_that_macos_did_not_mark_as_utf8(course, collect):
    collect(zipped({"StudXXnt.ipynb": work(1)}).replace(b"XX", "é".encode()))
    assert filed(course) == {"Studént": 1}


def test_collecting_again_loses_nothing(course, collect):
    first = {"one_1001_70001_a.ipynb": work("first"), "two_1002_70002_a.ipynb": work("two")}
    collect(first)
    (course.submitted("1002", A) / f"{A}.ipynb").write_text(work("mended"))
    assert "2 unchanged" in collect(first).output
    assert "1 replaced" in collect({"one_1001_70003_a.ipynb": work("second")}).output
    assert "kept the later work" in collect(first).output
    collect({"one_1001_70004_a.pdf": "%PDF"})
    assert filed(course) == {"1001": "second", "1002": "mended"}
    assert (course.root / f"collected/{A}/replaced/1001/1/{A}.ipynb").read_text() == work("first")


def test_going_back_to_earlier_work_counts_from_when_it_was_sent_again(course, collect):
    def attempts(*tags):
        name = "Lab 1_s001_attempt_2030-01-0{}-12-00-00_a.ipynb".format
        return {name(day): work(tag) for day, tag in enumerate(tags, 1)}

    collect(attempts("first", "second"), "--timezone=UTC")
    collect(attempts("first", "second", "first", "first"), "--timezone=UTC")
    assert (filed(course), times(course)) == (
        {"s001": "first"},
        {"s001": "2030-01-03 12:00:00 UTC"},
    )


def test_an_old_download_without_times_does_not_undo_a_newer_one(course, collect):
    for tag in ("first", "second", "first"):
        collect({"Student One_2001_assignsubmission_file/a.ipynb": work(tag)})
    assert filed(course) == {"2001": "second"}


def test_paths_that_leave_the_folder_are_refused(course, collect, tmp_path):
    link = zipfile.ZipInfo("s004.ipynb")
    link.external_attr = 0o120777 << 16
    outside = ["../s002.ipynb", f"{tmp_path}/s003.ipynb", "C:\\s005.ipynb", "s006/../../x.ipynb"]
    files = {name: work(0) for name in [*outside, link]}
    result = collect(files | {"s001.ipynb": work(1), "s007.zip": zipped({"../x.ipynb": work(0)})})
    assert filed(course) == {"s001": 1}
    assert result.output.count("is refused") == 6
    assert not list(tmp_path.glob("*.ipynb"))


def test_a_link_out_of_a_folder_is_not_followed(course, basketlab, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/s001.ipynb").symlink_to(course.master(A))
    assert "is refused" in basketlab("collect", A, tmp_path / "in", cwd=course.root).output
    assert not course.students(A)


def test_sizes_past_the_limits_are_refused(course, collect, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_STUDENT_ZIP", 2 * archive.MB)
    monkeypatch.setattr(notebooks, "LARGEST_FILE", archive.MB)
    big = work(0) + " " * 3 * archive.MB
    files = {"s001.ipynb": work(1), "s002.ipynb": big, "s003.zip": zipped({"a.ipynb": big})}
    output = collect(files).output
    assert "s002.ipynb is refused: it is larger than 1 MB" in output
    assert "s003.zip is refused: it unpacks to more than 2 MB" in output
    assert filed(course) == {"s001": 1}
    monkeypatch.setattr(archive, "LARGEST_DOWNLOAD", 2 * archive.MB)
    assert "download.zip is refused: it unpacks to more than 2 MB." in collect(files).output


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"s001.ipynb": work(1)})[:-30], "is not a whole zip file"),
        (zipped({}), "holds no files"),
        (zipped({"s001.zip": "not a zip"}), "s001.zip is a damaged zip file"),
    ],
    ids=["cut short", "empty", "damaged inside"],
)
def test_a_bad_download_is_a_sentence(collect, content, message):
    result = collect(content)
    assert (result.exit_code, message in result.output) == (1, True)
