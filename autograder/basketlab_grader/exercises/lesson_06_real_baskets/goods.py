"""The items, itemsets and rules that this lesson's cases are made of."""

from random import Random

from basketlab import Item, Itemset, Rule

# The lesson offers these through `carry_over`, to the answers that have baskets to measure.
MEASURES = ["support_count", "support", "confidence", "lift"]


def some_of(random: Random, items: list[Item], most: int, least: int = 1) -> Itemset:
    return frozenset(random.sample(items, random.randint(least, min(most, len(items)))))


def itemset(words: str) -> Itemset:
    return frozenset(words.split())


def baskets(*words: str) -> list[Itemset]:
    return list(map(itemset, words))


def rule(sides: str, confidence: float = 0.5) -> Rule:
    """The rule that is written "tea jam > bun"."""
    antecedent, consequent = baskets(*sides.split(">"))
    return _measured(antecedent, consequent, confidence)


def some_rules(
    random: Random, items: list[Item], number: int, consequents: list[Itemset], longest: int = 3
) -> list[Rule]:
    """Different rules. They share a few confidences, so ties are common."""
    rules: dict[tuple[Itemset, Itemset], Rule] = {}
    for _ in range(number):
        consequent = random.choice(consequents)
        antecedent = some_of(random, [item for item in items if item not in consequent], longest)
        confidence = random.randint(2, 10) / 10
        rules[antecedent, consequent] = _measured(antecedent, consequent, confidence)
    return list(rules.values())


def _measured(antecedent: Itemset, consequent: Itemset, confidence: float) -> Rule:
    """A consequent always has the same support, so that lifts and confidences agree."""
    rarity = 2 * len(consequent) + sum(sum(str(item).encode()) for item in consequent) % 4
    return Rule(antecedent, consequent, 0.02, confidence, round(confidence * rarity, 6))
