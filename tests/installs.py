"""Fresh environments outside the checkout, and the signs that basketlab works in one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[1]
NEWEST_PYTHON = "3.15"


def run(*command, cwd, **options):
    command = list(map(str, command))
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


def venv_in(folder):
    run(sys.executable, "-m", "venv", "env", cwd=folder)
    return folder / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"


def conda_env_beside(folder, *what, cwd):
    conda = program("micromamba", "mamba", "conda")
    verb = ["env", "create"] if "-f" in what else ["create", "-c", "conda-forge"]
    prefix = folder.with_name("conda été")  # conda's own Python breaks on an apostrophe
    run(conda, *verb, "--yes", "--quiet", "--prefix", prefix, *what, cwd=cwd)
    return prefix / ("" if os.name == "nt" else "bin") / "python"


def pip_install(python, *what, cwd):
    run(python, "-m", "pip", "install", "--quiet", "--prefer-binary", *what, cwd=cwd)


def run_all(python, notebook, folder, **options):
    """The notebook after that environment's own kernel has run it. Fails if any cell does."""
    nbformat.write(notebook, folder / "work.ipynb")
    runner = "from nbclient.cli import main; main()"
    run(python, "-c", runner, "--output=done", "work.ipynb", cwd=folder, **options)
    return nbformat.read(folder / "done.ipynb", 4)


def expect_every_model_answer_to_pass(python, lessons, **options):
    """Each master in turn stands in for a learner's finished notebook."""
    for master in sorted(ROOT.glob("source_notebooks/*/*.ipynb")):
        folder = lessons / master.stem
        shutil.copyfile(master, folder / master.name)
        done = run_all(python, nbformat.read(master, 4), folder, **options)
        checks = [str(cell.outputs) for cell in done.cells if cell.id.startswith("check_")]
        assert checks
        assert [said for said in checks if "Right" not in said] == []
