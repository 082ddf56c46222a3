"""Lesson 6's explorer and last cell, worked in real JupyterLab."""

from pathlib import Path

import nbformat
import pytest
from lab import chromium, jupyter, open_notebook
from lab_explorers import Explorer

from basketlab.datasets import friends

MASTER = Path(__file__).parents[2] / "source_notebooks/06_real_baskets/06_real_baskets.ipynb"


@pytest.mark.thorough
def test_the_explorer_on_the_shop_and_on_ones_own_file(tmp_path):
    lesson = nbformat.read(MASTER, 4)
    for cell in lesson.cells:
        cell.source = cell.source.replace('my_file = ""', 'my_file = "friends.csv"')
    nbformat.write(lesson, tmp_path / "lesson.ipynb")
    (tmp_path / "friends.csv").write_text("\n".join(map(",".join, friends.rows)), encoding="utf-8")

    with jupyter(tmp_path) as server, chromium() as browser:
        notebook = open_notebook(browser, server, "lesson.ipynb")
        notebook.run_all()
        assert notebook.errors.all_inner_texts() == []

        shop = Explorer(notebook.cell("live_rules(past"))
        shop.controls.locator("select").select_option("confidence")
        shop.says("best 8 by confidence")
        shop.slide("min count", 20)
        shop.says("A count of 20")
        shop.controls.locator("input[type=text]").fill("hot dog buns")
        shop.says("hot dog buns is in")

        own = Explorer(notebook.cell("live_rules(my_baskets"))
        own.slide("min count", 3)
        own.slide("min lift", 0)
        own.slide("min confidence", 0.7)
        own.says("5 rules.")
