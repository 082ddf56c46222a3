"""A table for each student, and what the instructor is told about ids."""

import os
import subprocess
import sys

import handwork as hand
import pytest

from basketlab.byhand import common_paper, personal_paper
from basketlab.byhand.lottery import personal_problem
from basketlab.datasets import nine
from basketlab_grader.activity.ids import EXAMPLE_ID, id_problems

# If this changes, every sheet that was worked before the change loses its marks.
TABLE_OF_S001 = "bs bdfg bdhs fgs bdgs gs bdg f gs"


def written(problem):
    return " ".join(map("".join, problem.rows.values()))


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_an_id_gives_the_same_table_in_any_process(hash_seed):
    code = (
        "from basketlab.byhand import personal_paper\n"
        "print(*map(''.join, personal_paper('s001').baskets.rows))"
    )
    env = os.environ | {"PYTHONHASHSEED": hash_seed}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=env, text=True).strip()
        == TABLE_OF_S001
    )


def test_case_spaces_and_quotes_make_no_other_id():
    assert written(personal_problem("\n S 001\n")) == TABLE_OF_S001
    assert written(personal_problem(12345)) == written(personal_problem("12345"))


def test_a_class_of_a_thousand_gets_different_tables_of_equal_difficulty():
    problems = [personal_problem(f"s{n:03}") for n in range(1, 1001)]
    assert len({tuple(sorted(written(problem).split())) for problem in problems}) == 1000
    for problem in problems:
        counts, orders = hand.counts_of(problem), hand.valid_orders(problem)
        assert (len(orders), len(orders[0]), len(counts), len(problem.rows)) == (2, 5, 6, 9)
        for order in orders:
            for own_order in (False, True):
                _, tree, rows = hand.sheet_for(problem, order, own_order)
                assert 12 <= len(tree) <= 13
                assert 14 <= 5 + sum(len(patterns) for _, _, patterns in rows.values()) <= 16
                assert any(len({p[:-1] for p in t}) < len(t) for _, t, _ in rows.values())


@pytest.mark.parametrize("blank", ["", "\n# YOUR ANSWER HERE\n", None, ...])
def test_a_blank_id_gives_no_table(blank):
    paper = personal_paper(blank)
    assert "Type your id" in repr(paper) == repr(paper.tree("a:1"))


def test_the_common_paper_warns_when_check_has_another_table():
    rows = dict(zip(nine.labels, nine.rows, strict=True))
    assert "another table" not in repr(common_paper(rows, 2))
    assert "another table" in repr(common_paper(rows, 3))


def test_blank_shared_and_foreign_ids_are_reported():
    typed = {
        "s1": " S1",
        "s2": "",
        "s3": "s1",
        "s4": "nobody",
        "s5": "u5",
        "s6": "s7",
        "s8": EXAMPLE_ID,
    }
    roster = {"s5": ["U5@example.org"], "s7": []}
    assert id_problems(typed, roster) == {
        "s1": 'The typed id "s1" was also used by s3.',
        "s2": "student_id is blank, so the personal table earned nothing.",
        "s3": 'The typed id "s1" was also used by s1, and belongs to s1.',
        "s4": 'The typed id "nobody" is not one that the roster gives to this student.',
        "s6": 'The typed id "s7" belongs to s7.',
        "s8": f'The typed id "{EXAMPLE_ID}" is that of the public model answers.',
    }


def test_a_roster_of_lms_numbers_does_not_flag_the_whole_class():
    assert id_problems({"901": "u1", "902": "u2", "903": "u3"}, {}) == {}
    assert list(id_problems({"901": "901", "902": "902", "903": "u3"}, {})) == ["903"]
