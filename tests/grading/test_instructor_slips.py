"""What a hurried instructor or student does must not end in a wrong mark or a lost file."""

import json

import nbformat
import pytest
from course_editing import cell, edited, write
from grading.desk import A, nbgrader

from basketlab_grader.course import Course
from basketlab_grader.exercises import Cases, Exercise
from basketlab_grader.publishing.release import release

POLICY = f"[due]\n{A} = 2030-01-10\n[late]\npercent_per_day = 50\n"
LATE = "2030-01-11 09:00:00 UTC"
ACTIVITY = "07_activity_11"
TABLE = "min_count = 2\nT1: tea, jam\nT2: tea, jam, bun\nT3: tea, bun\nT4: jam\n"


def test_an_extension_is_matched_in_either_case_or_listed(desk):
    desk.set(POLICY + f"[extensions.S001]\n{A} = 2030-01-12\n[extensions.s0O2]\n{A} = 2030-01-12")
    desk.hand_in("s001", at=LATE)
    assert "No work matches the extension for s0O2." in desk.grade()
    assert desk.totals() == {"s001": desk.full}


def test_an_answer_typed_into_the_question_waits_to_be_marked(essay_desk):
    desk = essay_desk
    with edited(desk.course.master(A)) as master:
        master.cells.insert(-1, nbformat.v4.new_markdown_cell("Why?", id="question"))
    release(Course(desk.root), [A], prove=False)
    for student, text in {"typed": "Why?\n\nBecause of lift.", "blank": "Why?"}.items():
        notebook = desk.notebook()
        notebook["cells"][-2]["source"] = text
        desk.put(student, f"{A}.ipynb", json.dumps(notebook))
    desk.grade()
    assert (desk.flagged("typed"), desk.flagged("blank")) == ({"essay"}, set())
    assert "Because of lift." in desk.page("typed")


def test_a_manual_mark_is_flagged_when_the_automatic_one_moves(desk):
    desk.hand_in("s001")
    desk.grade()
    desk.mark("s001", "check_lift", manual_score=1)
    desk.set("[points]\nlift = 5")
    assert "lift was marked by hand before" in desk.grade()


def lms_marks(desk):
    """What `export --into` says, and the marks that it gives out of 100."""
    heading = f"Student,ID,SIS Login ID,Section,{A} (7)\nPoints Possible,,,,100\n"
    write(desk.course, "lms.csv", f"{heading}One,1,s001,A,\nTwo,2,s002,A,\n")
    said = desk.basketlab("export", "--into", "lms.csv", cwd=desk.root).output
    rows = (desk.root / "lms-filled.csv").read_text().splitlines()[2:]
    return said, [row.rpartition(",")[2] for row in rows]


def test_a_written_answer_marked_out_of_other_points_waits_to_be_resolved(essay_desk):
    desk = essay_desk
    desk.hand_in("s001")
    desk.hand_in("s002")
    desk.grade()
    desk.mark("s001", "essay", manual_score=4)
    desk.set("[points]\nessay = 9")
    for options in ([], ["--force"]):
        assert "before its points went from 4 to 9" in " ".join(desk.grade(*options).split())
    assert desk.flagged("s001") == {"essay"}
    assert lms_marks(desk)[1] == ["", "55"]  # 11 of 20
    assert "Wrote 1 feedback" in desk.basketlab("export", "--feedback=f.zip", cwd=desk.root).output
    for_formgrader = nbformat.read(desk.course.autograded("s001", A) / f"{A}.ipynb", 4)
    assert cell(for_formgrader, "essay").metadata.nbgrader.points == 9

    desk.mark("s001", "essay", manual_score=9, needs_manual_grade=False)  # as formgrader saves it
    assert lms_marks(desk)[1] == ["100", "55"]
    assert "attention" not in desk.grade()


def test_new_points_do_not_hide_that_the_answer_is_new_too(essay_desk):
    desk = essay_desk
    for text in ("A first try.", "A second try."):
        notebook = desk.notebook()
        notebook["cells"][-1]["source"] = text
        desk.put("s001", f"{A}.ipynb", json.dumps(notebook))
        said = " ".join(desk.grade().split())
        desk.mark("s001", "essay", manual_score=1)
        desk.set("[points]\nessay = 9")
    assert "from 4 to 9, and before its answer" in said


def test_a_written_answer_is_found_by_its_cell_id_alone(essay_desk):
    desk = essay_desk
    with edited(desk.course.master(A)) as master:
        master.cells[-1].id = "d454d117"  # as JupyterLab names a cell
    release(Course(desk.root), [A], prove=False)
    notebook = desk.notebook()
    notebook["cells"][-1] |= {"source": "Symmetry.", "metadata": {}}
    desk.put("s001", f"{A}.ipynb", json.dumps(notebook))
    assert "No cell holds" not in desk.grade()
    assert "Symmetry." in desk.page("s001")


def test_an_answer_in_a_new_cell_far_from_its_own_waits_to_be_marked(essay_desk):
    desk = essay_desk
    for student, text in {"typed": "It is because of lift.", "blank": "x = lift(a, b, c)"}.items():
        notebook = desk.notebook()
        notebook["cells"].insert(3, nbformat.v4.new_markdown_cell(text))
        desk.put(student, f"{A}.ipynb", json.dumps(notebook))
    desk.grade()
    assert (desk.flagged("typed"), desk.flagged("blank")) == ({"essay"}, set())
    assert "because of lift" in desk.page("typed")


def test_the_download_of_another_lesson_leaves_no_trace(desk):
    other = (desk.course.release(ACTIVITY) / f"{ACTIVITY}.ipynb").read_text("utf-8")
    for number, text in enumerate([other, other, other, "{"]):
        write(desk.course, f"download/s00{number}.ipynb", text)
    said = desk.basketlab("collect", A, "download", cwd=desk.root).output
    assert f"is work on {ACTIVITY}" in said
    assert not desk.course.students(A) and not (desk.root / "collected").exists()


def test_an_emailed_correction_says_that_it_drops_the_time(desk):
    desk.hand_in("s001", at=LATE)
    write(desk.course, "s001.ipynb", json.dumps(desk.notebook(lift="pass")))
    assert "to keep a late" in desk.basketlab("collect", A, "s001.ipynb", cwd=desk.root).output


def test_a_dropped_question_takes_its_manual_marks_with_it_until_it_is_back(essay_desk):
    desk = essay_desk
    desk.hand_in("s001")
    desk.hand_in("s002")
    desk.grade()
    desk.mark("s001", "essay", manual_score=1)
    desk.set('drop = ["essay"]')
    assert lms_marks(desk)[1] == ["100", "100"]
    assert "essay" not in desk.page("s001")
    desk.set("")
    assert lms_marks(desk)[1] == ["80", "73.33"]  # 12 and 11, of 15


def test_the_only_column_is_not_filled_if_it_is_another_lessons(desk):
    desk.hand_in("s001")
    desk.grade()
    write(
        desk.course, "lms.csv", "Student,ID,SIS Login ID,Section,Activity 11 (7)\nOne,1,s001,A,\n"
    )
    said = desk.basketlab("export", "--into", "lms.csv", cwd=desk.root).output
    assert f"named after {ACTIVITY}" in said
    assert not (desk.root / "lms-filled.csv").exists()


@pytest.mark.parametrize(
    "downloads", [["09", "20"], ["09 20"], ["20", "09 20"], ["09", "09 20", "20", "20"]]
)
def test_sending_the_same_work_again_does_not_make_it_late(desk, downloads):
    desk.set(POLICY)
    work = json.dumps(desk.notebook())
    for number, days in enumerate(downloads):
        for day in days.split():
            name = f"Lab 1_s001_attempt_2030-01-{day}-12-00-00_{A}.ipynb"
            write(desk.course, f"download{number}/{name}", work)
        assert desk.basketlab("collect", A, f"download{number}", cwd=desk.root).exit_code == 0
    desk.grade()
    assert desk.totals() == {"s001": desk.full}


def test_a_due_date_in_the_wrong_year_is_questioned(desk):
    desk.set(POLICY.replace("2030", "2029"))
    desk.hand_in("s001", at=LATE)
    assert "is the year of the due date right?" in " ".join(desk.grade().split())


def test_work_that_canvas_calls_late_is_not_penalised_twice(desk):
    desk.set(POLICY)
    write(desk.course, f"download/one_LATE_1_70001_{A}.ipynb", json.dumps(desk.notebook()))
    desk.basketlab("collect", A, "download", cwd=desk.root)
    desk.grade()
    said, marks = lms_marks(desk)
    assert "nothing taken off" in said and marks[0] == "100"
    desk.put("1", "timestamp.txt", LATE)
    said, marks = lms_marks(desk)
    assert "nothing taken off" not in said and marks[0] == "50"
    assert "LATE" not in desk.basketlab("collect", A, "download", cwd=desk.root).output


def test_export_holds_back_a_mark_above_the_points_and_keeps_the_lms_file(desk):
    desk.hand_in("s001")
    desk.hand_in("s002")
    desk.grade()
    desk.mark("s001", "check_lift", manual_score=20)
    theirs = f"Student,ID,SIS Login ID,Section,{A} (7)\nPoints Possible,,,,11\n"
    theirs += "One,1,s001,A,\nTwo,2,s002,A,\n"
    write(desk.course, "lms.csv", theirs)
    assert "--into" in desk.basketlab("export", "-o", "lms.csv", cwd=desk.root).output
    assert (desk.root / "lms.csv").read_text() == theirs

    assert "above its points" in desk.basketlab("export", "--into", "lms.csv", cwd=desk.root).output
    rows = (desk.root / "lms-filled.csv").read_text().splitlines()
    assert [float(row.rpartition(",")[2] or "-1") for row in rows[2:]] == [-1, 11]
    assert [desk.basketlab("export", cwd=desk.root).exit_code for _ in "12"] == [0, 0]


def test_the_activity_table_cannot_change_unnoticed(course, basketlab):
    old_copy = (course.release(ACTIVITY) / f"{ACTIVITY}.ipynb").read_text("utf-8")
    write(course, "activity_11.txt", TABLE)
    assert "basketlab release 07" in basketlab("release", "01", cwd=course.root).output

    release(Course(course.root), [ACTIVITY], prove=False)
    write(course, f"submitted/s001/{ACTIVITY}/{ACTIVITY}.ipynb", old_copy)
    assert "older copy" in " ".join(basketlab("grade", "07", cwd=course.root).output.split())

    write(course, "activity_11.txt", TABLE + "T5: tea\n")
    assert "since Activity 11 was released" in basketlab("gradescope", "07", cwd=course.root).output
    assert "out of submitted/" in basketlab("release", "07", cwd=course.root).output


def test_a_broken_config_runs_nobodys_code(desk):
    desk.hand_in("s001", lift=f"open({str(desk.root / 'ran')!r}, 'w')")
    desk.configure("c.Exchange.root = /srv")
    log = nbgrader(desk.root, "autograde", A, "--CourseDirectory.course_id=c", exit_code=1)
    assert "Nothing was graded" in log
    assert not (desk.root / "ran").exists()


@pytest.mark.parametrize(
    ("typed", "tip"),
    [
        (f"[due]\n{A} = 2030-01-03 17:00:0", "with seconds"),
        ("[points]\ndrop = []", "above the first"),
        (f"# [due]\n{A} = 2030-01-03", "such as [due], has no #"),
        ("[late]\npercent_per_day = 0.1", "a tenth is 10"),
        (f"{POLICY}[extensions.s001]\n{A} = 2029-01-12", "ends before its due date"),
    ],
)
def test_a_fault_in_the_settings_comes_with_the_remedy(course, basketlab, typed, tip):
    write(course, "course.toml", typed)
    assert tip in basketlab("grade", cwd=course.root).output


def test_one_hint_may_be_given_without_a_list():
    assert Exercise(len, 1, [Cases("any", fixed=[([],)])], hints="Count.").hints == ["Count."]
