"""Lesson 6: from order lines to recommendations."""

from basketlab import Counts, Item, Itemset, Rule


def group_orders(lines: list[tuple[int, Item | None, int]]) -> dict[int, Itemset]:
    """The basket of each order in which something was bought."""
    baskets: dict[int, Itemset] = {}
    for order, item, quantity in lines:
        if item is not None and quantity > 0:
            baskets[order] = baskets.get(order, frozenset()) | {item}
    return baskets


def counts_from_supports(supports: dict[Itemset, float], n_baskets: int) -> Counts:
    """The whole number of baskets behind each support."""
    return {itemset: round(share * n_baskets) for itemset, share in supports.items()}


def disagreements(
    ours: Counts, theirs: dict[tuple[Item, ...], int]
) -> dict[Itemset, tuple[int, int]]:
    """Our count and their count, for each itemset on which the two differ."""
    by_itemset = {frozenset(items): count for items, count in theirs.items()}
    both = {key: (ours.get(key, 0), by_itemset.get(key, 0)) for key in [*ours, *by_itemset]}
    return {itemset: (our, their) for itemset, (our, their) in both.items() if our != their}


def drop_redundant(rules: list[Rule]) -> list[Rule]:
    """The rules that are more confident than every simpler rule for the same consequent."""
    return [
        rule
        for rule in rules
        if not any(
            other.consequent == rule.consequent
            and other.antecedent < rule.antecedent
            and other.confidence >= rule.confidence
            for other in rules
        )
    ]


def fragile_baskets() -> list[set[Item]]:
    """Baskets in which tea → jam has a lift of 10 or more, and without one of them, below 1."""
    return [{"tea", "jam"}, {"tea"}, {"jam"}] + [{"bun"}] * 37


def retest(rules: list[Rule], baskets: list[Itemset]) -> list[Rule]:
    """The same rules, measured on other baskets. Those that cannot be measured are left out."""
    measured = []
    for antecedent, consequent, *_ in rules:
        left = sum(antecedent <= basket for basket in baskets)
        right = sum(consequent <= basket for basket in baskets)
        both = sum(antecedent | consequent <= basket for basket in baskets)
        if left and right:
            n = len(baskets)
            lift = (both / left) / (right / n)
            measured.append(Rule(antecedent, consequent, both / n, both / left, lift))
    return measured


def recommend(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    """Up to k items that the basket lacks, by the most confident rule that suggests each."""
    score: dict[Item, float] = {}
    for rule in rules:
        if rule.antecedent <= basket:
            for item in rule.consequent - basket:
                score[item] = max(score.get(item, rule.confidence), rule.confidence)
    return sorted(score, key=lambda item: (-score[item], item))[:k]
