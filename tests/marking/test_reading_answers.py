"""What is taken from a messy notebook. Expected values are those of running it by hand."""

import json
from random import Random

import pytest

from basketlab.answers import notebook
from basketlab.answers.finding import find_notebook
from basketlab.answers.needs import needs_of
from basketlab.answers.notebook import Cell, read_notebook
from basketlab.answers.program import Program
from basketlab.answers.running import run_statement
from basketlab.errors import BasketlabError


def program_of(*sources):
    return Program([Cell(number, source) for number, source in enumerate(sources, 1)], ["f"])


def answer(*sources, as_checked=True):
    namespace = {"__name__": "__main__", "ran": []}
    for statement in needs_of(program_of(*sources), ["f"], as_checked=as_checked).statements:
        run_statement(statement.code, statement.binds, namespace)
    return namespace["f"]()


@pytest.mark.parametrize(
    "cells",
    [
        ["def f():\n    return (15\n% 8)\n!ls"],
        ["def f():\n    return len('''\n!pip\n%''')\n%pwd"],
        ["def f():\n    !echo hello \\\n  there\n    return 7"],
        ["files = !ls\npip install nothing\nf??\ndef f(): return 7"],
        ["%time N = 7", "def f(): return N"],
        ["%%capture out\nN = 7", "%%timeit\nN = 8", "def f(): return N"],
        ["  def f():\n    return 7"],
        ["def f():", "    n = 7", "    return n"],
        ["def f(n=[]):\n    n.append(7)\n    return n[0]", "  N = 3"],
        ["from __future__ import annotations\ndef f(a: Missing = 7) -> Unknown: return a"],
        ["from math import *", "def f(): return floor(7.5)"],
        ["T = []\nfor n in range(7):\n    T.append(n)", "def f(): return len(T)"],
        ["T = {}\ndef fill(t): t[0] = 7\nfill(T)", "def f(): return T[0]"],
        ["def init():\n    global N\n    N = 7\ninit()", "def f(): return N"],
        ["N = 3\nN += 4", "def f(): return N", "N = 0\ndel N"],
        ["class A: pass\nA.n = 7", "def f(): return A().n"],
        ["N = 7\nclass A:\n    N = N", "def f(): return A.N"],
        ["def f(): return f.n\nf.n = 7"],
        ["def f(): return helper()", "def helper(): return 7"],
        ["def f(): return globals()['helper']()", "def helper(): return 7"],
        ["def f(): return 7", "f = f()", "for f in [1]: pass", "from math import floor as f"],
        ["def f(): return 6", "def more(g): return lambda: g() + 1\nf = more(f)"],
        ["def f(): return 6", "def g(): return 7\nf = g"],
        ["def f(): return 7", "def f():\n    'Say what it does.'\n    raise NotImplementedError"],
        ["def f(): return sum([3, 4])", "sum = 0"],
        ["sum = 0", "del sum", "def f(): return sum([3, 4])"],
        ["def f(): return 6", "class Mine:\n    def g(): return 7", "f = Mine.g"],
        ["def f(): return 7", "rule = 1j\nf = rule.imag"],
        ["T = []\ndef keep(g): T.append(g)\n@keep\ndef g(): return 7", "def f(): return T[0]()"],
        [
            "from functools import singledispatch\n@singledispatch\ndef g(x): return 6",
            "@g.register(int)\ndef _(x): return 7",
            "def f(): return g(1)",
        ],
        ["def f(): return Counter('aaaaaaa')['a']"],
        ["try:\n    from nowhere import N\nexcept ImportError:\n    N = 7", "f = lambda: N"],
        ["def f(): return 7\nawait nothing()", "\0", "(" * 5000, "x = " + "-" * 9000 + "1"],
        ["SEEN = []\ndef f():\n    SEEN.append(1)\n    return 6 + len(SEEN)\nf()\nprint(f())"],
    ],
)
def test_the_answer_is_recovered(cells):
    assert answer(*cells) == 7


def test_a_helper_is_tried_both_as_checked_and_as_last_defined():
    cells = "def g(): return 1", "def f(): return g()", "def g(): return 2"
    assert (answer(*cells), answer(*cells, as_checked=False)) == (1, 2)


def test_a_shadowed_builtin_is_tried_both_ways():
    cells = "abs = str\ndef max(*_): return -7", "def f(): return abs(max(1, 2))"
    assert (answer(*cells), answer(*cells, as_checked=False)) == ("-7", 7)


def test_only_what_the_answer_needs_is_run():
    program = program_of(
        "import time, math\ntime.sleep(99)\nmath.factorial(10**9)\ncount = slow()",
        "def f(node): return math.floor(node.count)\nf(None)\ncheck('f')",
    )
    needed = needs_of(program, ["f"]).statements
    assert [set(statement.binds) for statement in needed] == [{"math"}, {"f"}]


@pytest.mark.parametrize("seed", range(40))
def test_the_needed_statements_give_what_running_everything_gives(seed):
    random = Random(seed)
    forms = [
        "{0} = [len({1})]",
        "{0} += [sum({1})]",
        "{0}.append(sum({1}) + 1)",
        "{0}[0] = {1}[-1]",
    ]
    lines = [f"{name} = [{number}]" for number, name in enumerate("abcde")]
    lines += [random.choice(forms).format(*random.sample("abcde", 2)) for _ in range(12)]
    lines.append("def f(): return a, b")
    everything = {}
    exec("\n".join(lines), everything)
    assert answer(*lines) == everything["f"]()


def save(path, *sources, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [{"cell_type": "code", "source": source} for source in sources]
    path.write_text(json.dumps({"cells": cells}, ensure_ascii=False), encoding)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_is_read_however_it_was_saved(tmp_path, encoding):
    path = save(tmp_path / "a.ipynb", ["# café\r\n", "1"], encoding=encoding)
    assert read_notebook(path).cells[0].source == "# café\n1"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<html>", "not valid JSON"),
        (b"%PDF-1.7\xff\xfe", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{"worksheets": []}', "no list of cells"),
        (b"[1]", "no list of cells"),
        (json.dumps({"cells": [0] * 2001}).encode(), "more than 2,000 cells"),
        (
            json.dumps({"cells": [{"cell_type": "code", "source": "#" * 10**5}] * 11}).encode(),
            "more than 1,000,000 characters",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_notebook_names_the_cause(tmp_path, content, cause):
    (tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(BasketlabError, match=cause):
        read_notebook(tmp_path / "a.ipynb")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.ipynb").open("wb") as file:
        file.truncate(notebook.LARGEST_FILE + 1)
    with pytest.raises(BasketlabError, match="larger than 100 MB"):
        read_notebook(tmp_path / "a.ipynb")


def test_the_notebook_with_the_work_is_chosen(tmp_path):
    blank = save(tmp_path / "02.ipynb", "def f(): raise NotImplementedError")
    save(tmp_path / ".ipynb_checkpoints" / "02-checkpoint.ipynb", "def f(): return 1")
    assert find_notebook(tmp_path, "02", ["f"]) == blank
    worked = save(tmp_path / "02 (1).IPYNB.json", "def f(): return 1")
    assert find_notebook(tmp_path, "02", ["f"]) == worked
    save(blank, "def f(): return 2")
    assert find_notebook(tmp_path, "02", ["f"]) == blank


def test_a_link_to_other_work_is_not_a_submission(tmp_path):
    theirs = save(tmp_path / "theirs" / "02.ipynb", "def f(): return 1")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "02.ipynb").symlink_to(theirs)
    assert find_notebook(tmp_path / "mine", "02") is None
