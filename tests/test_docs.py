"""Every `python` and `sh` block of the manual runs, and every link leads somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def script_of(page, language):
    blocks = re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))
    return "\n".join(blocks)


def run(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        command, cwd=folder, env={**os.environ, "PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if script_of(page, language)]


@pytest.mark.parametrize("page", pages_with("sh"))
def test_commands_run(page, tmp_path):
    run(["bash", "-ec", script_of(page, "sh")], tmp_path)


@pytest.mark.parametrize("page", pages_with("python"))
def test_examples_run(page, tmp_path):
    (tmp_path / "example.py").write_text(script_of(page, "python"), "utf-8")
    printed = run([sys.executable, "example.py"], tmp_path)
    for quoted in re.findall(r"(?ms)^```\n\n```text\n(Not yet.*?)^```", page.read_text("utf-8")):
        assert quoted in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
