"""Right answers that are unlike the model answers: plain loops, other tie orders, other types.

Like a student's, each may call the exercises that it builds on.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import combinations

from basketlab import Counts, Item, Itemset, Node, Rule, Tree


def to_baskets(rows: list[list[Item]]) -> list[Itemset]:
    return list(map(frozenset, rows))


def support_count(itemset: Itemset, baskets: list[Itemset]) -> int:
    total = 0
    for basket in baskets:
        if all(item in basket for item in itemset):
            total += 1
    return total


def support(itemset: Itemset, baskets: list[Itemset]) -> Fraction:
    return Fraction(support_count(itemset, baskets), len(baskets))


def min_count_for(min_support: float, n_baskets: int) -> int:
    count = max(1, math.floor(min_support * n_baskets) - 1)
    while count < Fraction(str(min_support)) * n_baskets:
        count += 1
    return count


def confidence(antecedent: Itemset, consequent: Itemset, baskets: list[Itemset]) -> float:
    holders = [basket for basket in baskets if basket.issuperset(antecedent)]
    return sum(basket.issuperset(consequent) for basket in holders) / len(holders)


def lift(antecedent: Itemset, consequent: Itemset, baskets: list[Itemset]) -> float:
    together = support_count(antecedent | consequent, baskets)
    apart = support_count(antecedent, baskets) * support_count(consequent, baskets)
    return together * len(baskets) / apart


def frequent_items(baskets: list[Itemset], min_count: int) -> Counts:
    counts: Counts = {}
    for basket in baskets:
        for item in basket:
            single = frozenset([item])
            counts[single] = counts.get(single, 0) + 1
    return Counter({single: n for single, n in counts.items() if not n < min_count})


def join(level: set[Itemset]) -> set[Itemset]:
    endings = defaultdict(list)
    for itemset in level:
        *start, last = sorted(itemset)
        endings[tuple(start)].append(last)
    joined = set()
    for shared, lasts in endings.items():
        for pair in combinations(lasts, 2):
            joined.add(frozenset(shared + pair))
    return joined


def prune(candidates: set[Itemset], level: set[Itemset]) -> set[Itemset]:
    kept = set(candidates)
    for candidate in candidates:
        for smaller in combinations(candidate, len(candidate) - 1):
            if frozenset(smaller) not in level:
                kept.discard(candidate)
    return kept


def count_candidates(candidates: set[Itemset], baskets: list[Itemset]) -> Counts:
    return Counter(one for basket in baskets for one in candidates if one.issubset(basket))


def apriori(baskets: list[Itemset], min_count: int) -> Counts:
    levels = [frequent_items(baskets, min_count)]
    while len(levels[-1]) > 1:
        last = set(levels[-1])
        counted = count_candidates(prune(join(last), last), baskets)
        levels.append({one: n for one, n in counted.items() if n >= min_count})
    return {one: n for level in levels for one, n in level.items()}


def association_rules(frequent: Counts, n_baskets: int, min_confidence: float) -> Iterator[Rule]:
    for whole, n in frequent.items():
        for size in range(len(whole) - 1, 0, -1):
            for right in map(frozenset, combinations(whole, size)):
                left = whole - right
                if Fraction(n, frequent[left]) >= Fraction(str(min_confidence)):
                    ratio = n * n_baskets / (frequent[left] * frequent[right])
                    yield Rule(left, right, n / n_baskets, n / frequent[left], ratio)


def header_table(baskets: list[Itemset], min_count: int) -> dict[Item, int]:
    counts: Counter[Item] = Counter()
    for basket in baskets:
        counts.update(sorted(basket, reverse=True))
    return {item: n for item, n in counts.most_common() if n >= min_count}


def sort_basket(basket: Itemset, header: dict[Item, int]) -> list[Item]:
    return sorted(basket & set(header), key=list(header).index)


def insert(tree: Tree, path: list[Item], count: int = 1) -> None:
    here = tree.root
    for item in path:
        if item in here.children:
            here.children[item].count += count
        else:
            here.children[item] = Node(item, count, here)
            last = tree.first.get(item)
            while last is not None and last.link is not None:
                last = last.link
            if last is None:
                tree.first[item] = here.children[item]
            else:
                last.link = here.children[item]
        here = here.children[item]


def build_tree(baskets: list[Itemset], min_count: int) -> Tree:
    header = header_table(baskets, min_count)
    tree = Tree(header)
    for basket, repeats in Counter(map(frozenset, baskets)).items():
        insert(tree, sort_basket(basket, header), repeats)
    return tree


def nodes_of(tree: Tree, item: Item) -> Iterator[Node]:
    node = tree.first.get(item)
    while node:
        yield node
        node = node.link


def prefix_path(node: Node) -> tuple[Item, ...]:
    path: tuple[Item, ...] = ()
    while node.parent and node.parent.parent:
        node = node.parent
        path = (node.item, *path)
    return path


def pattern_base(tree: Tree, item: Item) -> list[tuple[tuple[Item, ...], int]]:
    base = []
    for node in nodes_of(tree, item):
        if prefix := prefix_path(node):
            base.append((prefix, node.count))
    return base


def closure(itemset: Itemset, baskets: list[Itemset]) -> Itemset:
    return reduce(lambda a, b: a & b, filter(itemset.issubset, baskets))


def closed_itemsets(frequent: Counts) -> Counts:
    closed = dict(frequent)
    for larger, n in frequent.items():
        for item in larger:
            if frequent.get(larger - {item}) == n:
                closed.pop(larger - {item}, None)
    return closed


def maximal_itemsets(frequent: Counts) -> Counts:
    covered = {larger - {item} for larger in frequent for item in larger}
    return {one: frequent[one] for one in set(frequent) - covered}


def frequent_from_maximal(maximal: Counts) -> set[Itemset]:
    found, waiting = set(), list(maximal)
    while waiting:
        one = waiting.pop()
        if one and one not in found:
            found.add(one)
            waiting.extend(one - {item} for item in one)
    return found


def count_from_closed(itemset: Itemset, closed: Counts) -> int:
    for one in sorted(closed, key=len):
        if one.issuperset(itemset):
            return closed[one]
    return 0
