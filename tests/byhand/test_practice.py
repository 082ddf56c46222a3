"""Practice questions and worksheets. Right answers come from the reference package."""

import re
import sys
from fractions import Fraction
from random import Random

import handwork as hand
import pytest
from bs4 import BeautifulSoup

import basketlab_reference as reference
from basketlab.byhand import Paper, kinds, lottery, practice
from basketlab.byhand.problem import Problem
from basketlab.datasets import nine
from basketlab.errors import BasketlabError
from basketlab_grader.commands import worksheet

KINDS = ["measures", "apriori", "fp_growth", "closed"]
SIZES = ["small", "medium", "large"]


def text(counts):
    return ", ".join(f"{''.join(items)}:{count}" for items, count in counts.items()) or "-"


def measures(question, baskets, least):
    answers = {}
    for name, task in question.tasks().items():
        left, right = (frozenset(side.split(", ")) for side in re.findall(r"\{(.*?)\}", task))
        measure = task.split()[1]
        arguments = (left | right,) if measure == "support" else (left, right)
        answers[name] = getattr(reference, measure)(*arguments, baskets)
    return answers


def apriori(question, baskets, least):
    answers, candidates = {}, {frozenset(item) for basket in baskets for item in basket}
    for size in range(1, len(question.tasks()) // 2 + 1):
        counts = {s: reference.support_count(s, baskets) for s in candidates}
        level = {s: count for s, count in counts.items() if count >= least}
        answers |= {f"C{size}": text(counts), f"L{size}": text(level)}
        candidates = reference.prune(reference.join(set(level)), set(level))
    assert not candidates
    return answers


def fp_growth(question, baskets, least):
    sheet = hand.sheet_for(question.problem, hand.valid_orders(question.problem)[-1])
    texts = hand.Typist(Random(0), question.problem).sheet(*sheet)
    return dict(zip(["header", "tree", "table"], texts, strict=True))


def closed(question, baskets, least):
    frequent = reference.apriori(baskets, least)
    lists = frequent, reference.closed_itemsets(frequent), reference.maximal_itemsets(frequent)
    return dict(zip(["frequent", "closed", "maximal"], map(text, lists), strict=True))


def solved(question):
    problem = question.problem
    return globals()[question.kind](question, list(problem.baskets), problem.min_count)


def states(shown):
    return re.findall(r"^(Right|Not yet|Not attempted):", repr(shown), re.MULTILINE)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", KINDS)
def test_right_answers_pass_and_any_changed_number_does_not(kind, size):
    for number in range(8):
        question = practice(kind, size, number)
        answers = solved(question)
        assert states(question.check(**answers)) == ["Right"] * len(answers)
        assert states(question.check()) == ["Not attempted"] * len(answers)
        for name, answer in answers.items():
            wrong = re.sub(r"[1-9]", lambda digit: str(int(digit[0]) + 1), str(answer))
            if wrong != answer:
                assert "Not yet" in states(question.check(**{name: wrong}))


@pytest.mark.parametrize("kind", KINDS)
def test_a_question_shows_the_call_that_sets_it_again(kind):
    question = practice(kind, "medium")
    page = BeautifulSoup(question._repr_html_(), "html.parser")
    assert set(states(eval(page.pre.text))) == {"Not attempted"}
    assert eval(question.call).problem.rows == question.problem.rows
    assert len(page.select("details details")) >= 3
    assert not page.select("details[open]")


def test_a_measure_may_be_a_fraction_a_decimal_or_a_percentage():
    question = practice("measures", "medium", 1)
    value = Fraction(solved(question)["A"]).limit_denominator(9)
    for right in (
        value,
        f"{float(value):.2f}",
        f"{float(value):.1%}",
        f"{float(value):.3f}".replace(".", ","),
    ):
        assert states(question.check(A=right))[0] == "Right"
    assert "That is the count" in repr(question.check(A=int(value * 9)))
    assert "is not a number" in repr(question.check(A="1/0"))


def test_maximal_for_closed_is_told_why():
    question = practice("closed", "small", 1)
    assert "not maximal: " in repr(question.check(maximal=solved(question)["closed"]))


@pytest.mark.parametrize(
    "call",
    [
        lambda: practice("eclat"),
        lambda: practice("closed", "huge"),
        lambda: practice().check(tabel=""),
    ],
)
def test_a_wrong_choice_gets_the_right_ones(call):
    with pytest.raises(BasketlabError, match=r"Choose|asks for"):
        call()


def test_the_learners_fp_growth_confirms_the_table(monkeypatch):
    paper = Paper(nine, 2)
    assert "not defined yet" in repr(paper.confirm(hand.TABLE))
    monkeypatch.setattr(sys.modules["__main__"], "fp_growth", reference.fp_growth, raising=False)
    assert "all 13 patterns" in repr(paper.confirm(hand.TABLE))
    assert "differ on 1 of 13" in repr(paper.confirm(hand.TABLE.replace("1 3:4", "1 3:2")))


def pages(folder, name):
    (path,) = folder.glob(f"worksheets/*-{name}.html")
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def baskets_on(section):
    cells = [cell.text.strip() for cell in section.select(".baskets td")]
    return dict(zip(cells[::2], (cell.split(", ") for cell in cells[1::2]), strict=True))


@pytest.mark.parametrize("kind", KINDS)
def test_worksheets_differ_and_match_their_keys(kind, basketlab, tmp_path):
    assert basketlab("worksheet", 5, "--kind", kind, "--seed", "a<b>c", cwd=tmp_path).exit_code == 0
    sheets, keys = pages(tmp_path, "sheets"), pages(tmp_path, "keys")
    tables = [table for section in sheets.select("section") if (table := baskets_on(section))]
    assert tables == [baskets_on(section) for section in keys.select("section")]
    assert len(set(map(str, tables))) == 5
    assert "seed a<b>c" in keys.text
    assert "a<b>c" not in sheets.text
    assert not sheets.select("img")


def test_the_command_offers_every_kind_and_size():
    """It lists them itself, so that `basketlab --help` does not wait for the pictures."""
    assert set(worksheet.KINDS.choices) == set(kinds.KINDS) == set(KINDS)
    assert list(worksheet.SIZES.choices) == list(lottery.SIZES) == SIZES


def test_a_key_draws_the_tree_and_earns_full_marks(basketlab, tmp_path):
    basketlab("worksheet", 3, cwd=tmp_path)
    for key in pages(tmp_path, "keys").select("section"):
        header, tree = re.fullmatch(
            r".*header (.*)\. Nodes: root \((.*)\)\.", key.img["alt"]
        ).groups()
        for separator in key.select("br"):
            separator.replace_with("; ")
        rows = [" | ".join(cell.text for cell in row("td")) for row in key.select("tbody tr")]
        assert hand.shares(Problem(baskets_on(key), 2), header, tree, "\n".join(rows)) == [1, 1, 1]


def test_a_second_run_keeps_the_first_runs_keys(basketlab, tmp_path):
    for options in ([], [], ["--seed", "x"], ["--seed", "x"]):
        basketlab("worksheet", *options, cwd=tmp_path)
    assert len(list(tmp_path.glob("worksheets/*-keys.html"))) == 3
