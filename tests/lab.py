"""A real JupyterLab in a real Chromium, for any test that needs one.

with jupyter(folder) as server, chromium() as browser:
    notebook = open_notebook(browser, server, "lesson.ipynb")
    notebook.run_all()
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import nbformat
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120  # seconds: an upper bound for a busy machine, never a measurement
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Server(NamedTuple):
    address: str
    token: str

    def url(self, path):
        return f"{self.address}{path}{'&' if '?' in path else '?'}token={self.token}"


@contextmanager
def chromium():
    """The machine's own Chromium or Chrome. The test is skipped if there is none."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("needs Chromium on the PATH, or its path in CHROMIUM")
    expect.set_options(timeout=PATIENCE * 1000 / 4)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS)
        yield browser
        browser.close()


@contextmanager
def jupyter(folder, *options, env=None):
    """A server on a free loopback port that serves `folder`, with settings of its own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home, token = Path(scratch), secrets.token_hex()
        _write_settings(home / "config" / "lab" / "user-settings")
        folders = {f"JUPYTER_{n.upper()}_DIR": str(home / n) for n in ("config", "data", "runtime")}
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *options,
        ]
        variables = os.environ | folders | {"JUPYTER_TOKEN": token} | (env or {})
        with (home / "log").open("w") as log:
            process = subprocess.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log)
        try:
            yield Server(address_of(process, home), token)
        finally:
            stop(process)


def _write_settings(folder):
    # With windowing off, cells that are scrolled out of view are in the page too.
    settings = {
        "notebook-extension/tracker": {"windowingMode": "none"},
        "apputils-extension/notification": {"fetchNews": "false"},
    }
    for name, values in settings.items():
        file = folder / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")


def address_of(process, home):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            family = [parent, *parent.children(recursive=True)]
            for socket in (socket for member in family for socket in member.net_connections()):
                if socket.status == psutil.CONN_LISTEN:
                    return f"http://127.0.0.1:{socket.laddr.port}/"
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text(encoding='utf-8')}")


def stop(process):
    if process.poll() is None:
        for member in [*psutil.Process(process.pid).children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()


def write_notebook(path, *cells):
    """A cell is its source, or a cell of nbformat's."""
    cells = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def open_notebook(browser, server, path, *, app="lab", size=(1200, 900), scale=1):
    """The notebook in a new page, with its kernel ready. `app` is "lab" or "notebook"."""
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = browser.new_page(viewport=viewport, device_scale_factor=scale)
    page.set_default_timeout(PATIENCE * 1000)
    route = f"lab/workspaces/{secrets.token_hex(4)}/tree" if app == "lab" else "notebooks"
    page.goto(server.url(f"{route}/{path}"))
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    notebook = Notebook(page)
    if app == "lab":
        page.evaluate("jupyterapp.shell.collapseLeft()")
    return notebook


class Notebook:
    """An open notebook. `page` is Playwright's."""

    def __init__(self, page):
        self.page = page
        self.cells = page.locator(".jp-Notebook .jp-Cell")
        self.errors = page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands to its end."""
        script = "async ([name, given]) => { await jupyterapp.commands.execute(name, given) }"
        self.page.evaluate(script, [name, arguments])

    def close(self):
        """Close the page and end its kernel."""
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.close()

    def run_all(self):
        self.command("notebook:run-all-cells")

    def cell(self, source):
        """The code cells whose source holds this text."""
        editor = self.page.locator(".cm-content", has_text=source)
        return self.page.locator(".jp-Notebook .jp-CodeCell").filter(has=editor)

    def use_theme(self, shade):
        """Switch to the Light or the Dark theme. The server remembers it."""
        self.command("apputils:change-theme", theme=f"JupyterLab {shade}")
        self.page.wait_for_selector(
            f'body[data-jp-theme-name="JupyterLab {shade}"]', state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
