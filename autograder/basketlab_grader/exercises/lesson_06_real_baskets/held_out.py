"""Rules measured again, on baskets that played no part in finding them."""

from random import Random

from basketlab import Itemset, Rule
from basketlab.judging.comparison import Arguments
from basketlab.judging.real_baskets import RulesRetested
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import some_items
from basketlab_grader.exercises.lesson_06_real_baskets.goods import (
    MEASURES,
    baskets,
    rule,
    some_of,
    some_rules,
)
from basketlab_reference.real_baskets import retest


def _case(random: Random, side: int, n_items: int, basket_size: int) -> Arguments:
    items = some_items(random, n_items)
    consequents = [some_of(random, items, side) for _ in range(3)]
    rules = some_rules(random, items, random.randint(1, 5), consequents, longest=side)
    return rules, [some_of(random, items, basket_size) for _ in range(random.randint(5, 14))]


def _single_items(random: Random) -> Arguments:
    return _case(random, side=1, n_items=4, basket_size=3)


def _longer_sides(random: Random) -> Arguments:
    return _case(random, side=2, n_items=5, basket_size=5)


def _sparse(random: Random) -> Arguments:
    return _case(random, side=2, n_items=6, basket_size=3)


def _all_hold(rules: list[Rule], baskets: list[Itemset]) -> bool:
    return len(_drops_failures(rules, baskets)) == len(rules)


def _some_do_not(rules: list[Rule], baskets: list[Itemset]) -> bool:
    return bool(retest(rules, baskets)) and not _all_hold(rules, baskets)


def _drops_failures(rules: list[Rule], baskets: list[Itemset]) -> list[Rule]:
    return [rule for rule in retest(rules, baskets) if rule.support > 0]


def _old_measures(rules: list[Rule], baskets: list[Itemset]) -> list[Rule]:
    return [rule for rule in rules if retest([rule], baskets)]


def _count_as_support(rules: list[Rule], baskets: list[Itemset]) -> list[Rule]:
    return [rule._replace(support=rule.support * len(baskets)) for rule in retest(rules, baskets)]


def _backwards(rules: list[Rule], baskets: list[Itemset]) -> list[Rule]:
    turned = [Rule(rule.consequent, rule.antecedent, *rule[2:]) for rule in rules]
    return [Rule(rule.consequent, rule.antecedent, *rule[2:]) for rule in retest(turned, baskets)]


def _lift_over_count(rules: list[Rule], baskets: list[Itemset]) -> list[Rule]:
    return [rule._replace(lift=rule.lift / len(baskets)) for rule in retest(rules, baskets)]


def _zeros_for_unknown(rules: list[Rule], baskets: list[Itemset]) -> list[Rule]:
    unknown = [rule for rule in rules if not retest([rule], baskets)]
    return retest(rules, baskets) + [Rule(r.antecedent, r.consequent, 0, 0, 0) for r in unknown]


def _divides_by_zero(rules: list[Rule], baskets: list[Itemset]) -> list[Rule]:
    measured = []
    for antecedent, consequent, *_ in rules:
        left, right, both = (
            sum(side <= basket for basket in baskets) / len(baskets)
            for side in (antecedent, consequent, antecedent | consequent)
        )
        measured.append(Rule(antecedent, consequent, both, both / left, both / left / right))
    return measured


_TEA_JAM = rule("tea > jam", 0.9)

RETEST = Exercise(
    retest,
    points=2,
    comparison=RulesRetested,
    builds_on=MEASURES,
    cases=[
        Cases(
            "one item on each side",
            _single_items,
            [([_TEA_JAM], baskets("tea jam", "tea jam bun", "tea", "tea", "jam"))],
            keep=_all_hold,
            weight=4,
        ),
        Cases(
            "several items on a side",
            _longer_sides,
            [
                ([rule("tea bun > jam")], baskets("tea bun jam", "tea bun", "tea jam", "jam")),
                ([rule("tea > bun jam")], baskets("tea bun jam", "tea bun", "tea", "bun jam")),
            ],
            keep=_all_hold,
            weight=3,
        ),
        Cases(
            "rules that fail, or cannot be measured",
            _sparse,
            [
                ([_TEA_JAM], baskets("tea", "jam")),
                ([_TEA_JAM], baskets("tea", "bun")),
                ([_TEA_JAM], baskets("jam", "bun")),
                ([rule("fig > jam"), _TEA_JAM], baskets("tea jam", "")),
            ],
            keep=_some_do_not,
            weight=2,
        ),
        Cases(
            "no rules, or only an empty basket",
            fixed=[([], baskets("tea")), ([_TEA_JAM], baskets(""))],
            boundary=True,
        ),
    ],
    hints=[
        "Keep only the two sides of each rule. Its three numbers describe the old baskets.",
        "All three measures come from three counts: the baskets with the antecedent, those with "
        "the consequent, and those with both.",
        "Two of those counts are divided by. Test them before you divide. The third may be 0.",
    ],
    reasoning="Three counts give all three measures, as in lesson 1. If a side is in no basket, "
    "a measure would be 0 / 0: the new baskets say nothing about the rule. If both sides occur "
    "but never together, they say a great deal, and dropping that rule would hide exactly the "
    "failures that a retest is for.",
    mistakes=[
        Mistake(
            "drops the rules that fail",
            "A rule whose sides both occur, but never together, is left out. It can be measured, "
            "and it has failed. Without the failures, the rest look better than they are.",
            _drops_failures,
        ),
        Mistake(
            "keeps the old measures",
            "The rules come back with the numbers that they had. Those describe the old baskets.",
            _old_measures,
        ),
        Mistake(
            "gives a count as the support",
            "A rule's support is a fraction of the baskets, and yours is the count.",
            _count_as_support,
        ),
        Mistake(
            "measures the rule backwards",
            "Your confidence is that of the reverse rule. Among which baskets is it taken?",
            _backwards,
        ),
        Mistake(
            "divides the confidence by a count",
            "Lift compares two fractions: the confidence, and the consequent's support.",
            _lift_over_count,
        ),
        Mistake(
            "gives 0 where nothing is known",
            "A rule with a side that is in no basket comes back with zeros. That says it failed, "
            "when it was never tried.",
            _zeros_for_unknown,
        ),
        Mistake(
            "divides by zero",
            "In the old baskets both sides were frequent. In new ones a side may not occur at all.",
            _divides_by_zero,
        ),
    ],
)
