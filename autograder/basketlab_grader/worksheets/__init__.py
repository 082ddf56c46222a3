"""Exam sheets to print, each on a table of its own, and their answer keys."""

import itertools
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, PackageLoader

from basketlab.byhand.kinds import KINDS
from basketlab.byhand.kinds.question import Practice


def write_worksheets(folder: Path, kind: str, size: str, count: int, seed: str) -> list[Path]:
    """Write the sheets and the keys. The same seed gives the same sheets, under the same names."""
    questions = _different(kind, size, count, seed)
    # Printed on both, to pair a sheet with its key. The seed itself would give the answers away.
    batch = sha256(f"{seed}/{size}".encode()).hexdigest()[:6].upper()
    pages = Environment(loader=PackageLoader(__name__, "."), autoescape=True, trim_blocks=True)
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for name in ("sheets", "keys"):
        template = pages.get_template(f"{name}.html")
        page = template.render(questions=questions, seed=seed, batch=batch)
        paths.append(folder / f"{kind}-{size}-{count}-{batch}-{name}.html")
        paths[-1].write_text(page, encoding="utf-8")
    return paths


def _different(kind: str, size: str, count: int, seed: str) -> list[Practice]:
    drawn = (KINDS[kind](f"worksheet/{seed}/{number}", size) for number in itertools.count(1))
    by_table: dict[str, Practice] = {}
    while len(by_table) < count:
        question = next(drawn)
        by_table.setdefault(str(sorted(question.problem.rows.values())), question)
    return list(by_table.values())
