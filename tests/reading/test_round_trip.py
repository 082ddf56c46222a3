"""Random baskets, written out by the csv module, come back the same or draw a question."""

import csv
from random import Random

import pytest

from basketlab import read_baskets
from basketlab.errors import BasketlabError

NAMES = ["whole milk", "rolls/buns", "007", "NA", "crème", "茶", '12" pizza', "Ben & Jerry's"]
NAMES += ["eggs (6)", "soda", "Date", "7-Up", "=1+1", "ham"]


def as_lines(baskets):
    return baskets


def as_padded(baskets):
    return [[*basket, *[""] * (6 - len(basket))] for basket in baskets]


def as_slots(baskets):
    top = ["Order No", *(f"Item {n}" for n in range(6))]
    return [top, *([n, *row] for n, row in enumerate(as_padded(baskets)))]


def as_order_lines(baskets):
    rows = ([item, 2, f"R{n}"] for n, basket in enumerate(baskets) for item in basket)
    return [["Product", "Qty", "Receipt"], *rows]


def as_python_lists(baskets):
    return [["", "things"], *enumerate(baskets)]


def as_onehot(baskets):
    return [NAMES, *([int(name in basket) for name in NAMES] for basket in baskets)]


@pytest.mark.parametrize(
    "layout", [as_lines, as_padded, as_slots, as_order_lines, as_python_lists, as_onehot]
)
def test_never_misread_and_seldom_asked(layout, tmp_path):
    random, path, asked = Random(8), tmp_path / "f.csv", 0
    for _ in range(150):
        size = random.choice([5, 8, 30])
        baskets = [random.sample(NAMES, random.randint(1, 6)) for _ in range(size)]
        with path.open("w", newline="", encoding=random.choice(["utf-8", "utf-16"])) as file:
            csv.writer(file, delimiter=random.choice(",;\t|")).writerows(layout(baskets))
        try:
            assert read_baskets(path, quiet=True) == list(map(set, baskets))
        except BasketlabError:
            asked += 1
    assert asked <= 7


def test_any_text_gives_baskets_or_a_sentence(tmp_path):
    pieces = [*',,,;\t \n\n\n"[]{}#@:-', "a", "b", "1", "2", "0", "item", "order", "NA", "é", "²"]
    random, read = Random(8), 0
    for _ in range(3000):
        text = "".join(random.choices(random.sample(pieces, 7), k=random.randint(1, 30)))
        (tmp_path / "f").write_text(text, encoding="utf-8")
        layout = random.choice([None, None, "long", "lines", "list", "onehot", "attributes"])
        try:
            baskets = read_baskets(tmp_path / "f", layout=layout, quiet=True)
        except BasketlabError:
            continue
        read += 1
        assert all(item and item == item.strip() for basket in baskets for item in basket), text
    assert read > 500
