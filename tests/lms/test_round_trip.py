"""From each LMS's download to its filled grade file, its feedback zip and the class report."""

import csv
import json
import re
import zipfile
from html import unescape
from urllib.parse import unquote

import pytest

from basketlab_grader.course.masters import notebook_in
from basketlab_grader.writing import zipped

A = "01_measures"
MARKUP = "<img src=x onerror=alert(1)>"
ANY_ITEM = "def support_count(itemset, baskets):\n    return sum(1 for b in baskets if b & itemset)"

# For each LMS: the names of a right and a blank notebook, the grade file, and the feedback files.
SYSTEMS = {
    "canvas": (
        ["öne_1001_70001_lab.ipynb", "two_LATE_1002_70002_lab.ipynb"],
        "Student,ID,Section,Lab 1 (501)\n    Points Possible,,,40.00\n"
        '"Two, S",1002,A,{blank}\n"Öne, S",1001,A,{right}\n"Three, S",1003,A,\n',
        [f"öne_1001_70001_{A}_feedback.html", f"two_LATE_1002_70002_{A}_feedback.html"],
    ),
    "moodle": (
        ["S Öne_2001_assignsubmission_file/a.ipynb", "S Two_2002_assignsubmission_file_a.ipynb"],
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
        "Participant 2002,S Two,{blank},40.00,-\nParticipant 2001,S Öne,{right},40.00,-\n"
        "Participant 2003,S Three,,40.00,-\n",
        [
            f"S Öne_2001_assignsubmission_file/{A}_feedback.html",
            f"S Two_2002_assignsubmission_file_{A}_feedback.html",
        ],
    ),
    "blackboard": (
        [f"Lab 1_{login}_attempt_2026-01-03-10-00-00_a.ipynb" for login in ("s001", "s002")],
        '"Last Name"\t"Username"\t"Lab 1 [Total Pts: 40 Score] |3001"\n'
        '"Two"\t"s002"\t"{blank}"\n"Öne"\t"s001"\t"{right}"\n"Three"\t"s003"\t""\n',
        [f"s001_{A}_feedback.html", f"s002_{A}_feedback.html"],
    ),
    "brightspace": (
        [f"{who} - Jan 3, 2026 234 PM/a.ipynb" for who in ("41-9 - S Öne", "42-9 - S Two")],
        "Username,Last Name,First Name,Lab 1 Points Grade <Numeric MaxPoints:40>,"
        "End-of-Line Indicator\n#s002,Two,S,{blank},#\n#s001,Öne,S,{right},#\n#s003,Three,S,,#\n",
        [
            f"41-9 - S Öne - Jan 3, 2026 234 PM/{A}_feedback.html",
            f"42-9 - S Two - Jan 3, 2026 234 PM/{A}_feedback.html",
        ],
    ),
}


@pytest.fixture
def run(course, basketlab):
    def command(*arguments):
        result = basketlab(*arguments, cwd=course.root)
        assert result.exit_code == 0, result.output
        return result.output

    return command


@pytest.fixture
def hand_in(course, run):
    def collect_and_grade(files):
        (course.root / "download.zip").write_bytes(zipped(files))
        run("collect", A, "download.zip", "--timezone", "UTC")
        run("grade", A)

    return collect_and_grade


def right(course, **answers):
    notebook = json.loads(course.master(A).read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["id"], cell["source"])
    return json.dumps(notebook)


def blank(course):
    return notebook_in(course.release(A)).read_bytes()


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("lms", SYSTEMS)
def test_round_trip(course, run, hand_in, lms):
    names, grades, pages = SYSTEMS[lms]
    hand_in(dict(zip(names, [right(course), blank(course)], strict=True)))
    encoding = "utf-16" if lms == "blackboard" else "utf-8"
    (course.root / "in.csv").write_bytes(grades.format(right="", blank="").encode(encoding))
    said = run("export", "--into", "in.csv", "-o", "out.csv", "--feedback", "feedback.zip")
    expected = grades.format(right="40", blank="0").encode(encoding)
    assert (course.root / "out.csv").read_bytes() == expected
    assert re.search(r"Handed nothing in, and left blank.*\n.*Three", said)
    with zipfile.ZipFile(course.root / "feedback.zip") as feedback:
        assert feedback.namelist() == pages
        assert [b"Not attempted" in feedback.read(page) for page in pages] == [False, True]
    run("report")
    links = re.findall(r'href="(\./[^"]+)"', (course.root / "report.html").read_text("utf-8"))
    assert len(set(links)) == 2
    assert all((course.root / unquote(link)).is_file() for link in links)


def test_times_reach_the_late_penalty_and_an_extension_lifts_it(course, run, hand_in):
    (course.root / "course.toml").write_text(
        f"[due]\n{A} = 2026-01-03T12:00:00Z\n[late]\npercent_per_day = 10\n"
        f"[extensions.s003]\n{A} = 2026-01-06T12:00:00Z\n"
    )
    times = {"s001": "03-11-59-59", "s002": "04-15-30-10", "s003": "04-15-30-10"}
    hand_in({f"Lab_{s}_attempt_2026-01-{t}_a.ipynb": right(course) for s, t in times.items()})
    run("export", "-o", "marks.csv")
    shares = [
        float(x["points"]) / float(x["max_points"]) for x in rows_of(course.root / "marks.csv")
    ]
    assert shares == pytest.approx([1, 0.8, 1])


def test_exports_hold_back_what_has_no_mark(course, run, hand_in, basketlab):
    assert "run `basketlab collect` first" in basketlab("export", cwd=course.root).output
    hand_in(
        {
            "s001.ipynb": right(course),
            "s002.ipynb": "{",
            "s003.pdf": "",
            "s004.ipynb": blank(course),
        }
    )
    (course.submitted("s004", A) / f"{A}.ipynb").write_text(right(course))
    run("export", "-o", "marks.csv")
    rows = rows_of(course.root / "marks.csv")
    assert [(row["student"], row["points"], bool(row["note"])) for row in rows] == [
        ("s001", rows[0]["max_points"], False),
        *((student, "", True) for student in ("s002", "s003", "s004")),
    ]
    run("export", "--per-exercise", "-o", "each.csv")
    own = [row for row in rows_of(course.root / "each.csv") if row["student"] == "s001"]
    assert {"support_count", "lift"} < {row["exercise"] for row in own}
    assert sum(float(row["points"]) for row in own) == float(rows[0]["points"])
    refused = basketlab("export", "--into", "marks.csv", "-o", "marks.csv", cwd=course.root)
    assert "give another -o" in refused.output


def test_the_report_names_the_commonest_mistake_and_shows_markup_as_text(course, run, hand_in):
    shouting = f"def lift(antecedent, consequent, baskets):\n    raise KeyError({MARKUP!r})"
    notebooks = {
        "S One": right(course),
        "S Two": right(course, support_count=ANY_ITEM),
        MARKUP: right(course, support_count=ANY_ITEM, lift=shouting),
    }
    files = {
        f"{name}_{number}_assignsubmission_file/a.ipynb": notebook
        for number, (name, notebook) in enumerate(notebooks.items(), 2001)
    }
    hand_in(files | {f"{MARKUP}.pdf": ""})
    run("report", A)
    page = (course.root / "report.html").read_text("utf-8")
    first = page.split('<details class="mistake"')[1]
    assert "2 students</span> <code>support_count</code>" in first
    assert "support_count(" in first
    assert re.findall(r"feedback/(\d+)/", first.split("</p></details>")[0]) == ["2002", "2003"]
    assert '<code>support_count</code></td><td class="number">33%' in page
    assert f"{MARKUP}.pdf names no student" in unescape(page)
    feedback = (course.feedback("2003", A) / f"{A}.html").read_text("utf-8")
    for text in (page, feedback):
        assert MARKUP in unescape(text)
        assert "<img src=x" not in text
        assert not re.search(r"""(src|href)=["']?http|<script""", text)
