"""From rules to suggestions for one basket."""

from random import Random

from basketlab import Item, Itemset, Rule
from basketlab.judging.comparison import Arguments
from basketlab.judging.real_baskets import Suggestions
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import some_items
from basketlab_grader.exercises.lesson_06_real_baskets.goods import (
    MEASURES,
    itemset,
    rule,
    some_of,
    some_rules,
)
from basketlab_reference.real_baskets import recommend


def _case(random: Random, longest_consequent: int, n_rules: int) -> Arguments:
    items = some_items(random, 7)
    consequents = [some_of(random, items, longest_consequent) for _ in range(8)]
    rules = some_rules(random, items, n_rules, consequents, longest=2)
    return some_of(random, items, 4, least=2), rules, random.randint(1, 4)


def _few_rules(random: Random) -> Arguments:
    return _case(random, 1, random.randint(4, 8))


def _many_rules(random: Random) -> Arguments:
    return _case(random, 2, random.randint(8, 16))


def _offers(basket: Itemset, rules: list[Rule]) -> list[tuple[Item, float]]:
    fitting = (rule for rule in rules if rule.antecedent <= basket)
    return [(item, r.confidence) for r in fitting for item in sorted(r.consequent - basket)]


def _ranked(scores: dict[Item, float]) -> list[Item]:
    return sorted(scores, key=lambda item: (-scores[item], item))


def _no_ties(basket: Itemset, rules: list[Rule], k: int) -> bool:
    best = dict(sorted(_offers(basket, rules)))
    return len(set(best.values())) == len(best) > 1


def _one_offer_each(basket: Itemset, rules: list[Rule], k: int) -> bool:
    offers = _offers(basket, rules)
    return _no_ties(basket, rules, k) and len(dict(offers)) == len(offers)


def _suggests_what_is_there(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    fitting = (rule for rule in rules if rule.antecedent <= basket)
    return _ranked(dict(sorted((item, r.confidence) for r in fitting for item in r.consequent)))[:k]


def _any_overlap(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    touching = [r._replace(antecedent=basket) for r in rules if r.antecedent & basket]
    return recommend(basket, touching, k)


def _whole_basket(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    return recommend(basket, [rule for rule in rules if rule.antecedent == basket], k)


def _last_rule_wins(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    return _ranked(dict(_offers(basket, rules)))[:k]


def _first_rule_wins(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    return _ranked(dict(reversed(_offers(basket, rules))))[:k]


def _adds_up(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    offers = _offers(basket, rules)
    return _ranked({item: sum(c for i, c in offers if i == item) for item, _ in offers})[:k]


def _repeats(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    offers = sorted(_offers(basket, rules), key=lambda offer: (-offer[1], offer[0]))
    return [item for item, _ in offers[:k]]


def _by_lift(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    return recommend(basket, [rule._replace(confidence=rule.lift) for rule in rules], k)


def _worst_first(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    best = dict(sorted(_offers(basket, rules)))
    return sorted(best, key=lambda item: (best[item], item))[:k]


def _ties_reversed(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    best = dict(sorted(_offers(basket, rules)))
    return sorted(best, key=lambda item: (best[item], item), reverse=True)[:k]


def _skips_partly_bought(basket: Itemset, rules: list[Rule], k: int) -> list[Item]:
    return recommend(basket, [rule for rule in rules if not rule.consequent & basket], k)


_TEA, _TEA_BUN = itemset("tea"), itemset("tea bun")
_JAM, _FIG = rule("tea > jam", 0.8), rule("tea > fig", 0.6)

RECOMMEND = Exercise(
    recommend,
    points=2,
    comparison=Suggestions,
    builds_on=MEASURES,
    cases=[
        Cases(
            "one rule for each item",
            _few_rules,
            [
                (_TEA, [_FIG, _JAM], 2),
                (_TEA, [_FIG, _JAM], 1),
                (_TEA, [_FIG, rule("tea bun > jam", 0.8)], 2),
                (_TEA_BUN, [_FIG, rule("tea > bun", 0.9)], 1),
                (_TEA, [rule("tea > jam", 0.6), rule("tea > pie", 0.5), rule("tea > egg", 0.4)], 3),
            ],
            keep=_one_offer_each,
            weight=4,
        ),
        Cases(
            "several rules for an item, or several items in a rule",
            _many_rules,
            [
                (_TEA_BUN, [_JAM, _FIG, rule("bun > jam", 0.3)], 3),
                (_TEA_BUN, [rule("bun > jam", 0.3), _FIG, _JAM], 3),
                (_TEA_BUN, [_JAM, _FIG, rule("bun > fig", 0.5)], 2),
                (_TEA_BUN, [rule("tea > bun jam", 0.7), _FIG], 2),
            ],
            keep=_no_ties,
            weight=4,
        ),
        Cases(
            "equal confidences",
            fixed=[
                (_TEA, [_JAM, rule("tea > fig", 0.8), rule("tea > pie", 0.8)], 2),
                (_TEA, [rule("tea > pie jam bun fig", 0.7)], 4),
                (frozenset({1}), [Rule(frozenset({1}), frozenset({2, 10}), 0.1, 0.5, 2.0)], 2),
            ],
            boundary=True,
        ),
        Cases(
            "nothing to suggest",
            fixed=[(itemset("bun"), [_JAM], 3), (_TEA, [], 3), (itemset(""), [_JAM], 1)],
            boundary=True,
        ),
    ],
    hints=[
        "Work in two steps: give each item that could be suggested a score, then sort the items.",
        "Keep a dict from item to score. When a second rule suggests an item, which of the two "
        "confidences should stay?",
        "A sort key can be a pair. With `(-score, item)`, high scores come first, and equal "
        "scores fall back on the item.",
    ],
    reasoning="A dict holds each item once, with the best confidence seen so far. The best and "
    "not the sum: rules for one item mostly rest on the same baskets, so adding them counts the "
    "same evidence many times. The cut to k comes last, after what is in the basket has been "
    "taken out, so that no place is wasted.",
    mistakes=[
        Mistake(
            "suggests what is in the basket",
            "Some suggestions are in the basket already.",
            _suggests_what_is_there,
        ),
        Mistake(
            "applies a rule on part of its antecedent",
            "A rule is used when the basket has ANY item of its antecedent. Its confidence was "
            "measured on baskets that have ALL of them.",
            _any_overlap,
        ),
        Mistake(
            "needs the antecedent to be the whole basket",
            "A rule is passed over when the basket holds other items too. Those do not matter.",
            _whole_basket,
        ),
        Mistake(
            "lets the last rule set the score",
            "When several rules suggest an item, a later and weaker one replaces a better one.",
            _last_rule_wins,
        ),
        Mistake(
            "lets the first rule set the score",
            "When several rules suggest an item, only the first counts. The list is in no order.",
            _first_rule_wins,
        ),
        Mistake(
            "adds the confidences",
            "Two weak rules outrank one strong rule. An item's score is that of its best rule.",
            _adds_up,
        ),
        Mistake(
            "suggests an item twice",
            "An item appears once for each rule that suggests it, and takes another's place.",
            _repeats,
        ),
        Mistake(
            "ranks by lift",
            "The order follows lift, which favours rare items. Confidence is the chance that this "
            "shopper wants the item.",
            _by_lift,
        ),
        Mistake(
            "puts the worst first", "The least confident suggestion comes first.", _worst_first
        ),
        Mistake(
            "reverses the ties",
            "Items with equal scores come out from Z to A. Reversing a sort reverses its "
            "tie-break too.",
            _ties_reversed,
        ),
        Mistake(
            "skips a rule that is partly fulfilled",
            "A rule is passed over when some of its consequent is in the basket. The rest of it "
            "is still worth suggesting.",
            _skips_partly_bought,
        ),
    ],
)
