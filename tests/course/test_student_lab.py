"""`basketlab learn`, in a real browser."""

import os
import subprocess
import sys

from lab import Server, _address, _stop, chromium
from playwright.sync_api import expect


def test_learn_opens_lesson_1_without_the_instructors_menus(tmp_path):
    own = {f"JUPYTER_{n.upper()}_DIR": str(tmp_path / n) for n in ("config", "data", "runtime")}
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "jupyter_server_config.py").write_text(
        "c.ServerApp.port = 0\nc.ServerApp.ip = '127.0.0.1'\nc.LabApp.open_browser = False\n"
        "c.ServerApp.open_browser = False\nc.LabApp.news_url = None\n",
        encoding="utf-8",
    )
    variables = os.environ | own | {"JUPYTER_TOKEN": (token := os.urandom(16).hex())}
    command = [sys.executable, "-m", "basketlab_grader", "learn", "mes leçons"]
    with chromium() as browser, (tmp_path / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=tmp_path, env=variables, stdout=log, stderr=log)
        try:
            server, page = Server(_address(process, tmp_path), token), browser.new_page()
            page.goto(server.url(""))
            expect(page.locator(".jp-Notebook h1")).to_be_visible(timeout=120_000)
            assert "01_measures" in page.url
            menus = page.locator(".lm-MenuBar-itemLabel").all_inner_texts()
            assert "Kernel" in menus
            assert "nbgrader" not in " ".join(menus).lower()
            expect(page.get_by_title("Create Assignment")).to_have_count(0)
            assert page.request.get(server.url("formgrader")).status == 404
        finally:
            _stop(process)
