"""How long `read_baskets` takes on large files, beside the usual pandas or csv recipe.

Run: python benchmarks/reading.py

The grocer's year of lesson 6 is written out in each layout. A recipe is told the layout, and
neither cleans items nor checks rows. Both sides must give the same baskets. Times are CPU time, the
least of three runs, with imports done beforehand.
"""

import csv
import tempfile
import time
from ast import literal_eval
from itertools import compress
from pathlib import Path

import pandas as pd

from basketlab import read_baskets
from basketlab.shop import order_lines


def grouped(frame):
    return frame.groupby("order", sort=False)["item"].apply(frozenset).tolist()


def csv_lines(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(map(frozenset, csv.reader(file)))


def onehot(path):
    frame = pd.read_csv(path)
    names = list(frame.columns)
    return [frozenset(compress(names, row)) for row in frame.to_numpy().tolist()]


def python_lists(path):
    return [frozenset(literal_eval(cell)) for cell in pd.read_csv(path)["items"]]


def cases(folder):
    """The name, the file and the recipe of each case."""
    lines = order_lines().dropna().astype({"item": str})
    baskets = [sorted(basket) for basket in grouped(lines)]

    lines.to_csv(path := folder / "long.csv", index=False)
    yield "order lines", path, lambda path: grouped(pd.read_csv(path))
    lines.sample(frac=1, random_state=0).to_csv(path := folder / "mixed.csv", index=False)
    yield "order lines, shuffled", path, lambda path: grouped(pd.read_csv(path))
    lines.head(100_000).to_excel(path := folder / "long.xlsx", index=False)
    yield "order lines, Excel", path, lambda path: grouped(pd.read_excel(path, engine="openpyxl"))
    with (path := folder / "lines.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(baskets)
    yield "a basket a line", path, csv_lines
    pd.DataFrame({"items": baskets}).to_csv(path := folder / "lists.csv")
    yield "Python lists in a cell", path, python_lists
    top = lines["item"].value_counts().index[:100]
    flags = pd.DataFrame({item: [int(item in basket) for basket in baskets] for item in top})
    flags.to_csv(path := folder / "onehot.csv", index=False)
    yield "one-hot, 100 columns", path, onehot


def seconds(read, path):
    times = []
    for _ in range(3):
        start = time.process_time()
        read(path)
        times.append(time.process_time() - start)
    return min(times)


def ours(path):
    return read_baskets(path, quiet=True)


def main():
    print("| Layout | MB | Baskets | `read_baskets` | Recipe | Recipe / ours |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, path, recipe in cases(Path(folder)):
            baskets = ours(path)
            assert baskets == recipe(path), name
            size = f"{path.stat().st_size / 1e6:.0f} | {len(baskets):,}"
            del baskets
            a, b = seconds(ours, path), seconds(recipe, path)
            print(f"| {name} | {size} | {a:.2f} s | {b:.2f} s | {b / a:.1f}x |", flush=True)


if __name__ == "__main__":
    main()
