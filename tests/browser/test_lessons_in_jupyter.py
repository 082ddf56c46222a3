"""The lessons and `check` in real JupyterLab: run, worked, saved, reopened and exported."""

import shutil
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from lab import chromium, jupyter, open_notebook, write_notebook
from lab_explorers import WAYS, answer, work
from nbconvert import HTMLExporter
from PIL import Image
from playwright.sync_api import expect

from basketlab.datasets import letters
from basketlab.explorers import show_tree

MASTERS = Path(__file__).parents[2] / "source_notebooks"
EXPLORED = {
    "01_measures": {"explore_measures("},
    "02_apriori": {"explore_apriori(", "explore_rules("},
    "03_fp_tree": {"explore_fp_tree("},
    "04_fp_growth": {"explore_fp_growth("},
    "05_closed_maximal": {"explore_closed("},
    "06_real_baskets": set(),
    "07_activity_11": set(),
}
PICTURES = "img[src^='data:image/svg']"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Path(shutil.copytree(MASTERS, tmp_path_factory.mktemp("lab") / "lessons"))


@pytest.fixture(scope="module")
def server(folder):
    with jupyter(folder) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


def run_and_work(notebook):
    """Returns the kinds of explorer that the lesson has."""
    notebook.run_all()
    assert notebook.errors.all_inner_texts() == []
    found = set()
    for call, way in WAYS.items():
        for cell in notebook.cell(call).all():
            work(cell, way)
            found.add(call)
    questions = notebook.cell("predict(").all()
    assert len(questions) >= 3
    for cell in questions:
        answer(cell)
    return found


def drawn(page):
    """The alt text of each picture, all of which the browser must be able to draw."""
    script = "images => Promise.all(images.map(image => image.decode().then(() => image.alt)))"
    return page.locator(PICTURES).evaluate_all(script)


@pytest.mark.parametrize("lesson", EXPLORED)
def test_a_lesson_works_and_keeps_its_pictures_without_a_kernel(browser, server, folder, lesson):
    notebook = open_notebook(browser, server, f"{lesson}/{lesson}.ipynb")
    assert run_and_work(notebook) >= EXPLORED[lesson]
    if lesson == "04_fp_growth":
        expect(notebook.cell("race(").get_by_alt_text("The race")).to_have_count(2)
    notebook.command("docmanager:save")
    notebook.close()

    page = browser.new_page(offline=True)
    saved = nbformat.read(folder / lesson / f"{lesson}.ipynb", 4)
    page.set_content(HTMLExporter().from_notebook_node(saved)[0])
    assert all(drawn(page))
    for call in WAYS:
        for cell in page.locator(".jp-CodeCell", has_text=call).all():
            expect(cell.locator(PICTURES).first).to_be_visible()
    assert drawn(page)
    page.close()


def test_lesson_1_works_in_notebook_7(browser, server):
    notebook = open_notebook(browser, server, "01_measures/01_measures.ipynb", app="notebook")
    assert run_and_work(notebook) >= EXPLORED["01_measures"]
    notebook.close()


def test_an_explorer_still_answers_after_the_page_is_reloaded(browser, server, folder):
    source = "from basketlab import datasets, explorers\nexplorers.explore_closed(datasets.friends)"
    write_notebook(folder / "reloaded.ipynb", source)
    notebook = open_notebook(browser, server, "reloaded.ipynb")
    notebook.run_all()
    notebook.command("docmanager:save")
    notebook.page.close()
    notebook = open_notebook(browser, server, "reloaded.ipynb")
    work(notebook.cell("explore_closed("), WAYS["explore_closed("])
    notebook.close()


def test_a_picture_survives_an_untrusted_notebook_and_follows_the_theme(browser, server, folder):
    output = nbformat.v4.new_output("display_data", {"text/html": show_tree(letters).html})
    write_notebook(folder / "sent.ipynb", nbformat.v4.new_code_cell("tree", outputs=[output]))
    notebook = open_notebook(browser, server, "sent.ipynb")
    assert notebook.page.evaluate("!jupyterapp.shell.currentWidget.model.cells.get(0).trusted")
    assert drawn(notebook.page) == [show_tree(letters).alt]
    for shade, paper in (("Dark", (17, 17, 17)), ("Light", (255, 255, 255))):
        notebook.use_theme(shade)
        shot = Image.open(BytesIO(notebook.page.locator(PICTURES).screenshot())).convert("RGB")
        assert shot.getpixel((20, 6)) == paper
    notebook.close()


CELLS = [
    "from basketlab import check",
    "def to_baskets(rows):\n    return rows",
    'check("to_baskets")',
    'def lift(*_):\n    while True:\n        pass\n\ncheck("lift")',
    "6 * 7",
]


def test_check_ends_an_endless_loop_and_notices_an_edit_that_was_not_run(browser, server, folder):
    write_notebook(folder / "work.ipynb", *CELLS)
    notebook = open_notebook(browser, server, "work.ipynb")
    notebook.run_all()
    expect(notebook.cell("def lift")).to_contain_text("still running after 2 s")
    expect(notebook.cell("6 * 7")).to_contain_text("42")
    checked = notebook.cell('check("to_baskets")')
    expect(checked).not_to_contain_text("is not the one that ran")

    notebook.cell("def to_baskets").locator(".cm-line").last.click()
    notebook.page.keyboard.press("End")
    notebook.page.keyboard.type("[:]")
    notebook.page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    checked.locator(".cm-line").first.click()
    notebook.page.keyboard.press("Control+Enter")
    expect(checked).to_contain_text("is not the one that ran")
    notebook.close()
