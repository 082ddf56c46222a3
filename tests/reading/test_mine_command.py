"""`basketlab mine`, on the friends data set, whose results the lessons work out by hand."""

import csv
import io
import json
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from basketlab import mine
from basketlab.datasets import friends
from basketlab_grader import mine_output
from basketlab_grader.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "f.csv").write_text("\n".join(map(",".join, friends.rows)), encoding="utf-8")
    return tmp_path


def run(arguments):
    return CliRunner().invoke(main, ["mine", *shlex.split(arguments)], catch_exceptions=False)


def rows(arguments):
    return list(csv.DictReader(io.StringIO(run(arguments).stdout)))


@pytest.mark.parametrize(
    ("options", "number"),
    [
        ("--min-count 3", 9),
        ("--min-support 0.3", 9),
        ("--min-count 3 --kind closed", 7),
        ("--min-count 3 --kind maximal", 2),
        ("--min-count 3 --max-size 1", 4),
        ("--top-k 3", 3),
        ("--min-count 3 --min-confidence 0.7", 5),
        ("--min-count 3 --min-confidence 0", 14),
        ("--min-count 3 --consequent Arabic", 1),
        ("--min-count 11", 0),
        ("--min-count 11 --min-lift 1", 0),
    ],
)
def test_how_many(options, number):
    assert len(rows(f"f.csv {options}")) == number


def test_a_pipe_gets_only_the_table():
    result = run("f.csv --min-count 7")
    assert result.stdout == "itemset,count,support\n{Mediterranean},7,0.7\n"
    assert "10 baskets" in result.stderr
    assert "Found 1 frequent itemset" in result.stderr


def test_rules_as_json(folder):
    run("f.csv --min-count 3 --min-confidence 1 --consequent Mediterranean -o out.json")
    assert json.loads((folder / "out.json").read_text(encoding="utf-8")) == [
        {
            "antecedent": ["Arabic"],
            "consequent": ["Mediterranean"],
            "count": 3,
            "support": 0.3,
            "confidence": 1,
            "lift": pytest.approx(10 / 7),
            "leverage": pytest.approx(0.09),
            "conviction": None,
        }
    ]


def test_odd_items_stay_text(folder):
    (folder / "g.csv").write_text("=1+1\ta, b\tthé\t\x1b[0m\n" * 2, encoding="utf-8")
    run(r"g.csv --separator '\t' --min-count 2 --kind maximal -o out.csv")
    with (folder / "out.csv").open(encoding="utf-8") as file:
        top, row = csv.reader(file)
    assert top[0] == "\ufeffitemset"
    assert row == ['{"\\u001b[0m", =1+1, "a, b", thé}', "2", "1.0"]


def test_a_terminal_gets_the_best(capsys):
    mine_output.show(mine([["[bold]", *"abcd"]], min_count=1))
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 22
    assert "11 more" in lines[-1]
    assert any("{[bold]}" in line for line in lines)


def test_a_question_can_be_answered_in_its_own_words(folder):
    (folder / "g.csv").write_text("member,date,item\n7,1/1/24,a\n7,1/1/24,b\n7,2/1/24,a\n")
    answer = run("g.csv --min-count 2").stderr.partition("several: ")[2].strip(".\n")
    assert answer == "--basket 'member' --basket 'date'"
    assert [row["itemset"] for row in rows(f"g.csv --min-count 2 {answer}")] == ["{a}"]


def test_advice_names_options_and_leaves_the_file_as_it_is(folder):
    text = "order,item 1,item 2\n1,kind=red,top_k\n1,kind=red,\n"
    (folder / "top_k.csv").write_text(text, encoding="utf-8")
    report = run("top_k.csv --min-count 2").stderr
    assert "Read top_k.csv as" in report
    assert "holds 'kind=red', 'top_k'." in report
    assert "Pass --basket to join" in report


@pytest.mark.parametrize("wanted", ["", "--min-confidence 0"])
def test_batches_join_up_in_both_formats(folder, monkeypatch, wanted):
    whole = rows(f"f.csv --min-count 3 {wanted}")
    monkeypatch.setattr("basketlab.mining.itemsets.BATCH", 4)
    monkeypatch.setattr("basketlab.mining.rules.BATCH", 4)
    assert rows(f"f.csv --min-count 3 {wanted}") == whole
    run(f"f.csv --min-count 3 {wanted} -o out.json")
    records = json.loads((folder / "out.json").read_text(encoding="utf-8"))
    assert [record["count"] for record in records] == [int(row["count"]) for row in whole]


def test_a_refusal_does_not_wait_for_numba():
    code = "import sys; sys.modules['numba'] = None; import basketlab_grader.cli as c; c.main()"
    command = [sys.executable, "-c", code, "mine", "g.csv", "--min-count", "3"]
    assert "no such file" in subprocess.run(command, capture_output=True, text=True).stderr


def test_an_empty_result_is_valid_json(folder):
    run("f.csv --min-count 11 -o out.json")
    assert json.loads((folder / "out.json").read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("f.csv", "--min-count (a number of baskets)"),
        ("f.csv --min-count 0.3", "--min-support 0.3"),
        ("f.csv --min-support 3", "use --min-count"),
        ("f.csv --min-count 3 --min-support 0.3", "not both"),
        ("f.csv --min-count 3 --min-confidence 70", "--min-confidence must be"),
        ("f.csv --min-count 3 --min-confidence 0.7 --kind closed", '--kind "all"'),
        ("f.csv --min-count 3 --consequent Thai", "in no basket"),
        ("f.csv --min-count 3 -o f.csv", "holds the baskets"),
        ("f.csv --min-count 3 -o out.xlsx", "Excel opens .csv"),
        ("f.csv --min-count 3 -o no/out.csv", "no folder"),
        ("g.csv --min-count 3", "no such file"),
    ],
)
def test_refusals_change_nothing(folder, arguments, message):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = run(arguments)
    assert result.exit_code == 1
    assert message in result.stderr
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
