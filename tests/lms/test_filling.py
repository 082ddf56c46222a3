"""Filling an LMS's grade file. Each expected file is typed out, to the byte."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basketlab.errors import BasketlabError
from basketlab_grader.grading.outcome import Mark, StudentResult
from basketlab_grader.lms import marks
from basketlab_grader.lms.filling import Wishes, fill
from basketlab_grader.lms.register import Origin
from basketlab_grader.lms.standing import Standing
from basketlab_grader.lms.table import Table

A = "01_measures"
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (500),01_measures (501),Current Score\r\n"
    ",,,,,Manual Posting,,\r\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\r\n"
    '"Öne, Student",1001,007,s001,A,4.50,{},90\r\n'
    '"Two, Student",1002,008,s002,A,,{},\r\n'
    '"Three, Student",1003,009,s003,A,EX,{},\r\n'
)
BLANK = CANVAS.format("", "", "")


def standing(platform, key, points, name="", held="", **result):
    made = StudentResult(key, A, [Mark("support", points, 8)], **result)
    return Standing(key, name, Origin(platform, key, name), made, held)


CLASS = [standing("Canvas", "1001", 7), standing("Canvas", "1002", 0)]


@pytest.fixture
def filled(tmp_path):
    def run(text, standings=CLASS, encoding="utf-8", **wishes):
        path = tmp_path / "grades.csv"
        path.write_bytes(text.encode(encoding))
        classes = standings if isinstance(standings, dict) else {A: standings}
        content, fillings = fill(path, classes, Wishes(**wishes))
        run.done = fillings[0]
        return content.decode(encoding)

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("ending", ["\r\n", "\n", "\r"])
def test_only_the_marks_change(filled, tmp_path, encoding, ending):
    (tmp_path / "g.csv").write_bytes(BLANK.replace("\r\n", ending).encode(encoding))
    content, (done,) = fill(tmp_path / "g.csv", {A: CLASS}, Wishes())
    assert content == CANVAS.format("17.5", "0", "").replace("\r\n", ending).encode(encoding)
    assert done.missing == ["Three, Student (1003)"]


def test_after_a_european_excel(filled):
    text = (
        "sep=;\nMarks for the spring;;;;\n;;;;\nstudent;ID ;SIS User ID;Section;Measures (501);\n"
        "Mögliche Punkte;;;;20,00;\nOne, Student;1.001;7;A;{};\n\nTwo, Student;1002,0;8;A{}"
    )
    assert filled(text.format("", "")) == text.format("17,5", ";0")


def test_moodle(filled):
    text = (
        '\ufeffIdentifier,"Full name",Grade,"Maximum Grade","Last modified (grade)",Feedback\n'
        '"Participant 2001","Student One",{},100.00,-,"two\nlines, ""quoted"""\n'
        '"Participant 2002","Student One",{},100.00,-,\n'
    )
    one = [standing("Moodle", "2002", 1, "Student One")]
    assert filled(text.format("", ""), one) == text.format("", "12.5")


def test_moodle_in_german(filled):
    text = (
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\n"
        'Teilnehmer/in2001,Student One,Abgegeben,{},"100,00",-\n'
    )
    assert filled(text.format(""), [standing("Moodle", "2001", 1)]) == text.format('"12,5"')


def test_a_worksheet_of_another_assignment_is_refused_though_the_names_fit(filled):
    text = "Identifier,Full name,Grade\nParticipant 3001,Student One,\n"
    with pytest.raises(BasketlabError, match="Nobody who handed in"):
        filled(text, [standing("Moodle", "2001", 1, "Student One")])


def test_blackboard(filled):
    text = (
        '"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 20 Score] |3000"\t'
        '"Lab 1 [Total Pts: 20 Score] |3001"\n"One"\t"Student"\t"S_001"\t""\t"{}"\n'
    )
    one = [standing("Blackboard", "s_001", 7)]
    assert filled(text.format("Needs Grading"), one, "utf-16") == text.format("17.5")


BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,"
    "Measures Points Grade <Numeric MaxPoints:16 Weight:10>,End-of-Line Indicator\n"
    "#1,#s001,Öne,Student,{},#\n#2,#s002,Twin,Student,{},#\n#4001,#s003,Twin,Student,{},#\n"
)
TWINS = [
    standing("Brightspace", "4001", 7, "Student One"),
    standing("Brightspace", "4002", 3, "Student Twin"),
]


def test_brightspace_goes_by_name_and_never_picks_between_namesakes(filled):
    assert filled(BRIGHTSPACE.format("", "", ""), TWINS) == BRIGHTSPACE.format("14", "", "")
    assert filled.done.strangers == [
        "Student Twin (4002) could be Student Twin (s002) or Student Twin (s003)"
    ]


def test_a_brightspace_export_without_names_is_told_so(filled):
    with pytest.raises(BasketlabError, match="with their names"):
        filled("Username,Measures Points Grade\n#s001,\n", TWINS)


def test_the_instructor_can_say_who_is_who(filled):
    result = filled(BRIGHTSPACE.format("", "", ""), TWINS, matches={"4002": "s003"})
    assert result == BRIGHTSPACE.format("14", "", "6")


def test_two_students_never_share_a_row(filled):
    both = [*TWINS[:1], standing("Brightspace", "4009", 1, "One Student"), TWINS[1]]
    result = filled(BRIGHTSPACE.format("", "", ""), both, matches={"4002": "s002"})
    assert result == BRIGHTSPACE.format("", "6", "")


def test_notebooks_from_elsewhere_go_by_login_or_by_an_id_that_lost_its_zeros(filled):
    plain = [standing("plain", "S001", 8), standing("plain", "0008", 4)]
    assert filled(BLANK, plain) == CANVAS.format("20", "10", "")


def test_a_list_of_ones_own_may_have_the_headings_of_canvas(filled):
    text = "Student,ID,Section,Measures\nOne,s001,A,{}\n"
    assert filled(text.format(""), [standing("plain", "s001", 7)]) == text.format("7")


def test_a_zero_for_missing_work_only_when_asked_and_safe(filled):
    assert filled(BLANK, zero_missing=True) == CANVAS.format("17.5", "0", "0")
    assert filled(CANVAS.format("", "", "EX"), zero_missing=True).endswith(",EX,EX,\r\n")
    stranger = [*CLASS, standing("plain", "three", 8)]
    with pytest.raises(BasketlabError, match="a 0 could go to somebody who did the work"):
        filled(BLANK, stranger, zero_missing=True)
    result = filled(BLANK, stranger, zero_missing=True, matches={"three": ""})
    assert result == CANVAS.format("17.5", "0", "0")


def test_excused_unreadable_and_half_marked_work_is_left_alone(filled):
    standings = [
        standing("Canvas", "1001", 7),
        standing("Canvas", "1002", 0, held="damaged", problem="damaged"),
        standing("Canvas", "1003", 4, held="essay not marked by hand yet"),
    ]
    before = CANVAS.format("EX", "", "")
    assert filled(before, standings, zero_missing=True) == before
    assert len(filled.done.held) == 3
    assert filled(before, standings, unmarked_as_zero=True) == CANVAS.format("EX", "", "10")


def test_a_regrade_lists_what_changed_and_takes_off_the_penalty(filled):
    standings = [standing("Canvas", "1001", 7), standing("Canvas", "1002", 8, penalty=2)]
    assert filled(CANVAS.format("17.50", "20", "3"), standings) == CANVAS.format("17.50", "15", "3")
    assert filled.done.changed == ["Two, Student (1002): 20 is now 15"]


def test_a_column_that_is_only_likely_is_not_overwritten(filled):
    text = CANVAS.replace("01_measures", "Measures quiz")
    with pytest.raises(BasketlabError, match="already holds other marks"):
        filled(text.format("3", "", ""))
    assert filled(text.format("3", "", ""), column="501") == text.format("17.5", "0", "")


def test_each_assignment_finds_its_own_column(filled):
    text = "Student,ID,Section,FP-Growth (3),Closed and maximal (2),FP tree (1)\nx,1001,A,{}\n"
    classes = {
        name: [standing("Canvas", "1001", points)]
        for name, points in {"03_fp_tree": 3, "04_fp_growth": 4, "05_closed_maximal": 5}.items()
    }
    assert filled(text.format(",,"), classes) == text.format("4,5,3")
    assert filled.done.out_of is None


@pytest.mark.parametrize(
    ("text", "wishes", "message"),
    [
        (BLANK.replace("01_measures", "Lab 1"), {}, r"name one of 'Quiz \(500\)', 'Lab 1"),
        (BLANK.replace("Quiz", "01 Measures"), {}, "in doubt"),
        (BLANK, {"column": "50"}, "more than one column"),
        (BLANK, {"column": "Current Score"}, "no column for marks"),
        (BLANK.replace("20.00", "0.00"), {}, "--out-of"),
        (BLANK.replace("20.00", '"1,000"'), {}, "--out-of"),
        (BLANK, {"matches": {"1001": "s999"}}, "fits no row"),
        (BLANK, {"matches": {"9": "s001"}}, "has handed nothing in"),
        ("", {}, "not a grade file"),
        ("milk,bread\ntea,jam\n", {}, "not a grade file"),
        ("PK\x03\x04", {}, "save the grade file as CSV"),
    ],
)
def test_doubt_is_a_message(filled, text, wishes, message):
    with pytest.raises(BasketlabError, match=message):
        filled(text, **wishes)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.lists(st.text('a,;"\r\né', max_size=5), min_size=2, max_size=4), min_size=1))
def test_a_table_reads_as_the_csv_module_writes(rows):
    out = io.StringIO(newline="")
    csv.writer(out).writerows(rows)
    table = Table(out.getvalue(), ",", b"", "utf-8")
    assert [table.row(n) for n in range(len(rows))] == [[c.strip() for c in row] for row in rows]
    assert table.as_bytes() == out.getvalue().encode()
    table.set(0, 1, "1,5")
    rows[0][1] = "1,5"
    assert list(csv.reader(io.StringIO(table.as_bytes().decode(), newline=""))) == rows


@pytest.mark.parametrize("name", ["=1+1", " @SUM(A1)", "\t-2+3", "+1", "x;=1+1", "x\n=1+1"])
def test_a_name_is_never_a_formula(name):
    content = marks.as_csv(marks.totals({A: [standing("plain", "s001", 7, name)]})).decode()
    for separator in ",;":
        cells = [
            cell for row in csv.reader(io.StringIO(content), delimiter=separator) for cell in row
        ]
        assert not [cell for cell in cells if cell.strip()[:1] in set("=+-@")]


def test_a_late_penalty_has_its_own_row_and_unreadable_work_no_mark():
    late = standing("plain", "s001", 7, penalty=1.5)
    damaged = standing("plain", "s002", 0, held="damaged", problem="damaged")
    assert marks.as_csv(marks.per_exercise({A: [late, damaged]})).decode().splitlines() == [
        "student,assignment,exercise,points,max_points",
        "s001,01_measures,support,7,8",
        "s001,01_measures,late penalty,-1.5,0",
        "s002,01_measures,support,,8",
    ]
