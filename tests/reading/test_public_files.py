"""Files from public repositories, with an index of what each holds. They are not ours to ship."""

import json
import os
from collections import Counter
from pathlib import Path

import pytest

from basketlab import read_baskets

SHARED = Path(os.environ.get("BASKETLAB_DATA", Path(__file__).parents[3] / "shared" / "data"))
INDEX = SHARED / "files" / "index.json"
ENTRIES = json.loads(INDEX.read_text(encoding="utf-8")) if INDEX.exists() else []
ARGUMENTS = {"basket_columns": "basket", "item_columns": "item", "ignore_columns": "ignore"}


@pytest.mark.parametrize("entry", ENTRIES, ids=[entry["file"] for entry in ENTRIES])
def test_a_public_file_gives_its_indexed_figures(entry):
    options = {ARGUMENTS[name]: value for name, value in (entry["options"] or {}).items()}
    baskets = read_baskets(INDEX.parent / entry["file"], **options)
    counts = Counter(item for basket in baskets for item in basket)
    top = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:3]
    assert len(baskets) == entry["baskets"]
    assert baskets.count(frozenset()) == entry["empty_baskets"]
    assert (len(counts), counts.total()) == (entry["items"], entry["occurrences"])
    assert list(map(list, top)) == entry["top"]
