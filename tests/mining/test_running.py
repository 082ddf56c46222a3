"""Long and large runs, and the first run after installing."""

import _thread
import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import basketlab
from basketlab import mine
from basketlab.errors import BasketlabError
from basketlab.mining import display, memory, running


def random_baskets(n_baskets, n_items, density):
    return np.random.default_rng(0).random((n_baskets, n_items)) < density


@pytest.fixture
def small_machine(monkeypatch):
    monkeypatch.setattr(memory, "free_bytes", lambda: 100_000_000)


@pytest.mark.parametrize("length", [45, 3000])
def test_an_astronomical_result_is_refused(length):
    with pytest.raises(BasketlabError, match=r"not fit in memory. Raise min_count .* max_size"):
        mine([range(length)], 1)


@pytest.mark.parametrize("kind", ["all", "closed", "maximal"])
def test_a_result_that_keeps_growing_is_stopped(monkeypatch, kind):
    monkeypatch.setattr(running, "FIRST_BUFFER", 1 << 16)
    monkeypatch.setattr(memory, "ALWAYS_FITS", 0)
    monkeypatch.setattr(memory, "free_bytes", lambda: 4_000_000)
    with pytest.raises(BasketlabError, match=r"Raise min_support above 0\.01"):
        mine(random_baskets(1000, 100, 0.5), min_support=0.01, kind=kind)


def test_rules_and_python_objects_have_limits_too(small_machine):
    found = mine([range(18)], 1)
    assert len(found) == 2**18 - 1
    with pytest.raises(BasketlabError, match=r"rules would not fit .* min_confidence"):
        found.rules()
    with pytest.raises(BasketlabError, match="262,143 itemsets as Python objects"):
        found.to_dict()
    assert sum(1 for _ in found) == 2**18 - 1


def test_a_container_limit_counts(tmp_path, monkeypatch):
    (tmp_path / "none").write_text("max\n", encoding="utf-8")
    (tmp_path / "limit").write_text("1000000\n", encoding="utf-8")
    monkeypatch.setattr(memory, "CONTAINER_LIMITS", [tmp_path / "none", tmp_path / "missing"])
    assert memory.free_bytes() > 1_000_000
    monkeypatch.setattr(memory, "CONTAINER_LIMITS", [tmp_path / "limit"])
    assert memory.free_bytes() < 1_000_000


def test_a_long_run_shows_progress_and_can_be_interrupted(monkeypatch, capsys):
    """This search would take years, and it finds nothing that would fill the memory."""
    mine([["warm"]], 1)
    show = display.Progress.show

    def show_then_interrupt(progress, state):
        show(progress, state)
        _thread.interrupt_main()

    monkeypatch.setattr(display, "QUIET_SECONDS", 0)
    monkeypatch.setattr(display.Progress, "show", show_then_interrupt)
    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        mine(random_baskets(2000, 120, 0.9), 2, kind="maximal", max_size=12)
    assert re.search(r"Mining for \d+ s: \d+ of 16 parts done", capsys.readouterr().err)
    assert threading.active_count() == threads
    monkeypatch.undo()
    assert len(mine([["a", "b"]], 1)) == 3


def test_a_short_run_is_silent(capsys):
    mine([["warm"]], 1)
    capsys.readouterr()
    mine([["a", "b"]], 1).rules()
    assert capsys.readouterr() == ("", "")


@pytest.fixture
def run_installed(tmp_path):
    """Runs code on a copy of the package whose kernels' folder cannot take a cache."""
    package = tmp_path / "site" / "basketlab"
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(basketlab.__file__).parent, package, ignore=ignored)
    (package / "mining" / "kernels" / "__pycache__").touch()  # unlike chmod, this stops root too

    def run(code, home):
        paths = {"PYTHONPATH": package.parent, "HOME": home, "XDG_CACHE_HOME": home / "cache"}
        environment = os.environ | {name: str(path) for name, path in paths.items()}
        environment.pop("NUMBA_CACHE_DIR", None)
        command = [sys.executable, "-c", f"from basketlab import mine; print(len({code}))"]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)

    return run


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ignores HOME")
def test_a_read_only_installation_compiles_once_for_every_use(run_installed, tmp_path):
    first = run_installed("mine([['a', 'b']], 1)", tmp_path)
    assert (first.stdout, first.stderr.count("Compiling the miner")) == ("3\n", 1)
    later = run_installed("mine([[n, -n] for n in range(1, 2001)], top_k=6000).rules()", tmp_path)
    assert (later.stdout, later.stderr) == ("4000\n", "")


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform == "win32", reason="Windows ignores HOME")
def test_it_works_with_nowhere_to_cache(run_installed, tmp_path):
    (tmp_path / "file").touch()
    result = run_installed("mine([['a', 'b']], 1)", tmp_path / "file")
    assert result.stdout == "3\n"
    assert "No cache folder is writable" in result.stderr


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform == "win32", reason="Windows ignores HOME")
def test_after_compiling_ahead_the_first_call_compiles_nothing(run_installed, tmp_path):
    ahead = "__import__('basketlab.mining.ahead').mining.ahead.compile_ahead()"
    result = run_installed(f"{ahead} or mine([['a', 'b']], 1)", tmp_path)
    assert (result.stdout, result.stderr) == ("3\n", "")


def test_importing_the_miner_does_not_load_numba():
    code = "import sys; from basketlab import mine; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
