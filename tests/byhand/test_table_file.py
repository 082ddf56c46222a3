"""The instructor's table file, as people type it and as spreadsheets save it."""

import pytest

from basketlab.errors import BasketlabError
from basketlab_grader.activity.table_file import table_in

CLEAN = "min_count = 2\nT1: tea, café\nT2: tea, café, jam\nT3: jam\nT4: tea, jam\n"
ROWS = {"T1": ["tea", "café"], "T2": ["tea", "café", "jam"], "T3": ["jam"], "T4": ["tea", "jam"]}


def read(tmp_path, contents):
    path = tmp_path / "activity_11.txt"
    path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return table_in(path).arguments


@pytest.mark.parametrize(
    "contents",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", ""),
        CLEAN.replace(",", ";"),
        CLEAN.replace(": ", "\t").replace(", ", "\t"),
        CLEAN.replace(": ", ",").replace(" = ", ",").replace("\n", ",,\n"),
        CLEAN.replace(": ", ',"').replace("\n", '"\n'),
        CLEAN.replace(": ", " {").replace("\n", "}\n").replace("2}", "2"),
        "Activity 11: FP-Growth\n# from the lecture\nTID: Items\n" + CLEAN,
        "| TID | Items |\n|---|---|\n" + CLEAN.replace(":", " |").replace("\nT", "\n| T"),
        CLEAN.replace("T4: tea, jam", "T4: TEA, Jam, tea"),
        CLEAN.replace("min_count = 2", "Minimum support count: 2"),
        CLEAN.replace("min_count = 2", "min_sup = 50%"),
        CLEAN.replace("min_count = 2\n", "") + "min support 0,4",
    ],
)
def test_each_form_gives_the_same_table(tmp_path, contents):
    assert read(tmp_path, contents) == (ROWS, 2)


def test_a_support_means_the_decimal_as_typed(tmp_path):
    baskets = "".join(f"T{n}: a b\n" for n in range(25))
    assert read(tmp_path, "min_support = 0.28\n" + baskets)[1] == 7


def test_baskets_may_have_names_and_items_several_words(tmp_path):
    text = "min_count 2\nAnn: ice cream, tea\nBo Li: ice  cream, tea\nCy:"
    rows = {"Ann": ["ice cream", "tea"], "Bo Li": ["ice cream", "tea"], "Cy": []}
    assert read(tmp_path, text) == (rows, 2)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("", "no baskets"),
        ("min_count = 2\n1 2 5\n2 4\n1 2", "no baskets"),
        (CLEAN.replace("min_count = 2", ""), "exactly one line"),
        (CLEAN + "min_count = 3", "exactly one line"),
        (CLEAN.replace("= 2", "= two"), 'line 1, "two" is not a count'),
        (CLEAN.replace("= 2", "= 2.5"), "is not a count"),
        (CLEAN.replace("= 2", "= 0"), "is not a count"),
        (CLEAN.replace("= 2", "= 4"), "nothing to mine"),
        (CLEAN.replace("T3: ", ""), "line 4 is not a basket"),
        (CLEAN.replace("T1: ", ""), "line 2 looks like a basket"),
        (CLEAN.replace("T3", "T2"), "line 4 names a second basket T2"),
        (CLEAN.replace("T4: tea, jam", "T4: tea jam"), "one item or several"),
        (CLEAN.replace("T3: jam", "T3: jam:2"), "students' notation"),
        ("Title: my table\nmin_count 2\nAnn: a b\nBo: a b", "line 1 shares no item"),
        ("min_count 2\n" + "".join(f"T{n}: a b\n" for n in range(31)), "31 baskets"),
        ("min_count 1\nT1: a b c d e f g", "127 frequent itemsets"),
        ("min_count 1\nT1: " + " ".join(f"i{n}" for n in range(30)), "30 frequent items"),
        ("min_count 1\nT1: a, -\nT2: a", "could not be read"),
        (CLEAN * 1000, "bytes"),
    ],
    ids=lambda value: value[-24:],
)
def test_bad_input_gets_one_sentence_with_the_cause(tmp_path, contents, cause):
    with pytest.raises(BasketlabError, match=f"^activity_11.txt: .*{cause}"):
        read(tmp_path, contents)
