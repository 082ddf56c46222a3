"""These tests need a package index. They run with `pytest -m thorough tests/installing`."""

import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def home():
    """Not `tmp_path`: that is closed to other users, and would keep a gigabyte for each test."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)
        folder = Path(scratch, "Données d'été")
        folder.mkdir()
        yield folder
