"""Inputs for cases: typed in a short notation, or drawn at random."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from basketlab import Counts, Item, Itemset, Tree, truth
from basketlab.notation import sorted_itemsets

T = TypeVar("T")

WORDS = ["tea", "jam", "bun", "milk", "egg", "ham", "oats", "rice", "fig", "nuts", "pie", "cod"]
# 0 is false, and these sort one way as numbers, another as text and a third in a set.
NUMBERS = [0, 1, 2, 3, 8, 9, 10, 16, 25, 33, 40, 104]


def path(text: str) -> list[Item]:
    """ "abc" is three letters, "tea,jam" two words, "1,10" two numbers and "-" nothing."""
    parts = text.split(",") if "," in text else list(text.strip("-"))
    return [int(part) if part.isdigit() else part for part in parts if part]


def itemset(text: str) -> Itemset:
    return frozenset(path(text))


def baskets(text: str) -> list[Itemset]:
    """Itemsets with spaces between, as in "ab abc c"."""
    return [itemset(word) for word in text.split()]


def level(text: str) -> set[Itemset]:
    return set(baskets(text))


def counts(text: str) -> Counts:
    """As in "a:2 ab:1"."""
    return {frozenset(items): count for items, count in weighted(text)}


def weighted(text: str) -> list[tuple[tuple[Item, ...], int]]:
    """Paths with their counts, as in "a:2 ab:1"."""
    pairs = (word.split(":") for word in text.split())
    return [(tuple(path(items)), int(count)) for items, count in pairs]


def frequent_in(data: list[Itemset], min_count: int) -> Counts:
    found = truth.subset_counts(data)
    return {key: found[key] for key in sorted_itemsets(found) if found[key] >= min_count}


def totals(data: list[Itemset]) -> dict[Item, int]:
    """Every item's count, by falling count and then by name."""
    found = truth.item_totals(truth.once_each(data))
    return dict(sorted(found.items(), key=lambda pair: (-pair[1], pair[0])))


def tree_of(data: list[Itemset], min_count: int = 1, random: Random | None = None) -> Tree:
    """A right tree. With `random`, its ties and its chains of links are in any order."""
    pairs = [pair for pair in totals(data).items() if pair[1] >= min_count]
    header = dict(sorted(shuffled(random, pairs) if random else pairs, key=lambda pair: -pair[1]))
    prefixes = list(truth.prefix_counts(truth.once_each(data), header).items())
    if random:
        prefixes = sorted(shuffled(random, prefixes), key=lambda pair: len(pair[0]))
    return truth.as_tree(header, dict(prefixes))


def tree(text: str, min_count: int = 1) -> Tree:
    return tree_of(baskets(text), min_count)


def shuffled(random: Random, values: Iterable[T]) -> list[T]:
    pool = list(values)
    return random.sample(pool, len(pool))


def some_items(random: Random, number: int) -> list[Item]:
    """Words, or now and then numbers."""
    pool: list[Item] = WORDS if random.random() < 0.7 else NUMBERS
    return random.sample(pool, number)


def some_baskets(
    random: Random, items: tuple[int, int] = (3, 5), number: tuple[int, int] = (3, 9)
) -> list[Itemset]:
    """Non-empty baskets in which some items are common and some rare. Ranges are inclusive."""
    chances = {
        item: random.uniform(0.3, 0.85) for item in some_items(random, random.randint(*items))
    }
    return [
        frozenset(item for item, chance in chances.items() if random.random() < chance)
        or frozenset({random.choice(list(chances))})
        for _ in range(random.randint(*number))
    ]


def some_of(random: Random, data: list[Itemset], least: int, most: int) -> Itemset:
    """An itemset of the baskets' items, which no one basket need hold."""
    items = list(totals(data))
    return frozenset(random.sample(items, min(len(items), random.randint(least, most))))


def small_problem(random: Random) -> tuple[list[Itemset], int]:
    """Baskets and a minimum count, of textbook size."""
    return some_baskets(random), random.randint(1, 3)


def deep_problem(random: Random) -> tuple[list[Itemset], int]:
    return some_baskets(random, (6, 7), (10, 18)), random.randint(2, 5)


def some_frequent(random: Random, deep: bool = False) -> Counts:
    """Frequent itemsets in no particular order."""
    problem = deep_problem(random) if deep else small_problem(random)
    return dict(shuffled(random, frequent_in(*problem).items()))


def wide_problem(width: int, random: Random | None = None) -> tuple[list[Itemset], int]:
    """Every item is frequent and one basket holds them all, but few itemsets are frequent."""
    items = random.sample(range(100), width) if random else list(range(width))
    together = 7 if width > 40 else 3
    rest = [frozenset(items[start : start + 2]) for start in range(together, width, 2)]
    return [frozenset(items), frozenset(items[:together]), *rest], 2
