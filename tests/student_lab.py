"""What a learner sees in the browser once a command has started JupyterLab for them."""

import os
import secrets
import subprocess
from contextlib import contextmanager

from lab import Server, address_of, chromium, stop
from playwright.sync_api import expect


@contextmanager
def lab_started_by(command, folder):
    """The page that the command's server opens on, and that server."""
    own = {f"JUPYTER_{n.upper()}_DIR": str(folder / n) for n in ("config", "data", "runtime")}
    (folder / "config").mkdir()
    (folder / "config" / "jupyter_server_config.py").write_text(
        "c.ServerApp.port = 0\nc.ServerApp.ip = '127.0.0.1'\nc.LabApp.open_browser = False\n"
        "c.ServerApp.open_browser = False\nc.LabApp.news_url = None\n"
        "c.ServerApp.allow_root = True\n",
        encoding="utf-8",
    )
    token = secrets.token_hex()
    variables = os.environ | own | {"JUPYTER_TOKEN": token}
    with chromium() as browser, (folder / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, env=variables, stdout=log, stderr=log)
        try:
            server, page = Server(address_of(process, folder), token), browser.new_page()
            page.goto(server.url(""))
            yield page, server
        finally:
            stop(process)


def expect_lesson_1_and_no_instructors_menus(page, server):
    expect(page.locator(".jp-Notebook h1")).to_be_visible(timeout=120_000)
    assert "01_measures" in page.url
    menus = page.locator(".lm-MenuBar-itemLabel").all_inner_texts()
    assert "Kernel" in menus
    assert "nbgrader" not in " ".join(menus).lower()
    expect(page.get_by_title("Create Assignment")).to_have_count(0)
    assert page.request.get(server.url("formgrader")).status == 404
