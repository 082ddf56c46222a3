"""Results on the public benchmark data, which two other libraries agree on.

The files may not be shipped. Set BASKETLAB_DATA to a folder that holds `mining/expected.json`.
"""

import gzip
import json
import os
from functools import lru_cache
from pathlib import Path

import numpy as np
import pytest

from basketlab import mine

SHARED = Path(os.environ.get("BASKETLAB_DATA", Path(__file__).parents[3] / "shared" / "data"))
EXPECTED = SHARED / "mining" / "expected.json"
CASES = json.loads(EXPECTED.read_bytes()) if EXPECTED.exists() else []


@lru_cache(maxsize=1)
def baskets_of(name):
    with gzip.open(EXPECTED.with_name(f"{name}.dat.gz")) as lines:
        return [line.split() for line in lines]


@pytest.mark.parametrize(
    "case",
    sorted(CASES, key=lambda case: case["data"]),
    ids=lambda case: f"{case['data']}-{case['min_count']}-{case.get('kind', 'rules')}",
)
def test_verified_case(case):
    found = mine(baskets_of(case["data"]), case["min_count"], kind=case.get("kind", "all"))
    if "rules" in case:
        assert len(found.rules(case["min_confidence"])) == case["rules"]
    else:
        assert np.bincount(found.sizes)[1:].tolist() == case["by_size"]
        assert found.counts.sum() == case["count_sum"]
