"""What `check` can know only in a real editor and kernel."""

from lab import chromium, jupyter, open_notebook, write_notebook
from playwright.sync_api import expect

CELLS = [
    "from basketlab import check",
    "def to_baskets(rows):\n    return rows",
    'check("to_baskets")',
    'def lift(*_):\n    while True:\n        pass\n\ncheck("lift")',
    "6 * 7",
]


def test_an_endless_loop_ends_and_an_edit_that_was_not_run_is_noticed(tmp_path):
    write_notebook(tmp_path / "work.ipynb", *CELLS)
    with jupyter(tmp_path) as server, chromium() as browser:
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
