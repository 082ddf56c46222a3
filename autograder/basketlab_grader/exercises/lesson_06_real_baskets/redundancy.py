"""Rules that a simpler rule already explains."""

from collections.abc import Callable
from random import Random

from basketlab import Rule
from basketlab.judging.comparison import Arguments
from basketlab.judging.real_baskets import RulesKept
from basketlab_grader.exercises.definition import Cases, Exercise, Mistake
from basketlab_grader.exercises.inputs import some_items
from basketlab_grader.exercises.lesson_06_real_baskets.goods import rule, some_rules
from basketlab_reference.real_baskets import drop_redundant


def _one_consequent(random: Random) -> Arguments:
    items = some_items(random, 4)
    return (some_rules(random, items, random.randint(3, 6), [frozenset(items[:1])], longest=2),)


def _several_consequents(random: Random) -> Arguments:
    items = some_items(random, 5)
    consequents = [frozenset(items[:1]), frozenset(items[1:2]), frozenset(items[:2])]
    return (some_rules(random, items, random.randint(6, 12), consequents, longest=2),)


def _long_antecedents(random: Random) -> Arguments:
    items = some_items(random, 6)
    return (some_rules(random, items, random.randint(4, 9), [frozenset(items[:1])], longest=4),)


def _some_go(rules: list[Rule]) -> bool:
    return len(drop_redundant(rules)) < len(rules)


def _some_go_without_ties(rules: list[Rule]) -> bool:
    return _some_go(rules) and drop_redundant(rules) == _keeps_ties(rules)


def _unbeaten(rules: list[Rule], beats: Callable[[Rule, Rule], bool]) -> list[Rule]:
    return [rule for rule in rules if not any(beats(other, rule) for other in rules)]


def _is_simpler(other: Rule, rule: Rule) -> bool:
    return other.consequent == rule.consequent and other.antecedent < rule.antecedent


def _keeps_ties(rules: list[Rule]) -> list[Rule]:
    return _unbeaten(rules, lambda a, b: _is_simpler(a, b) and a.confidence > b.confidence)


def _ignores_confidence(rules: list[Rule]) -> list[Rule]:
    return _unbeaten(rules, _is_simpler)


def _any_consequent(rules: list[Rule]) -> list[Rule]:
    return _unbeaten(
        rules, lambda a, b: a.antecedent < b.antecedent and a.confidence >= b.confidence
    )


def _beats_itself(rules: list[Rule]) -> list[Rule]:
    return _unbeaten(
        rules, lambda a, b: a.antecedent <= b.antecedent and a.confidence >= b.confidence
    )


def _any_shorter(rules: list[Rule]) -> list[Rule]:
    return _unbeaten(
        rules,
        lambda a, b: (
            a.consequent == b.consequent
            and len(a.antecedent) < len(b.antecedent)
            and a.confidence >= b.confidence
        ),
    )


def _one_item_fewer(rules: list[Rule]) -> list[Rule]:
    return _unbeaten(
        rules,
        lambda a, b: (
            _is_simpler(a, b)
            and len(b.antecedent - a.antecedent) == 1
            and a.confidence >= b.confidence
        ),
    )


def _earlier_only(rules: list[Rule]) -> list[Rule]:
    return [rule for n, rule in enumerate(rules) if rule in drop_redundant(rules[: n + 1])]


def _drops_the_simpler(rules: list[Rule]) -> list[Rule]:
    return _unbeaten(rules, lambda a, b: _is_simpler(b, a) and a.confidence >= b.confidence)


_SIMPLE, _WORSE = rule("tea > jam", 0.8), rule("tea bun > jam", 0.6)

DROP_REDUNDANT = Exercise(
    drop_redundant,
    points=2,
    comparison=RulesKept,
    cases=[
        Cases(
            "rules with one consequent",
            _one_consequent,
            [
                ([_SIMPLE, _WORSE],),
                ([_WORSE, _SIMPLE],),
                ([_SIMPLE, rule("tea bun > jam", 0.9)],),
                ([_SIMPLE, rule("fig bun > jam", 0.6)],),
            ],
            keep=_some_go_without_ties,
            weight=4,
        ),
        Cases(
            "rules with several consequents",
            _several_consequents,
            [
                ([_SIMPLE, _WORSE, rule("tea bun > fig", 0.6)],),
                ([_SIMPLE, rule("tea bun > jam fig", 0.6)],),
                ([rule("tea > jam fig", 0.8), _WORSE],),
            ],
            keep=_some_go_without_ties,
            weight=2,
        ),
        Cases(
            "the simpler rule is much shorter",
            _long_antecedents,
            [([_SIMPLE, rule("tea bun fig > jam", 0.6)],)],
            keep=_some_go_without_ties,
            weight=2,
        ),
        Cases(
            "equal confidences, one rule, or none",
            fixed=[([_SIMPLE, rule("tea bun > jam", 0.8)],), ([_SIMPLE],), ([],)],
            weight=2,
            boundary=True,
        ),
    ],
    hints=[
        "Take one rule, and ask of each other rule: does this one make it redundant? One yes is "
        "enough to drop it.",
        "That question has three parts: the consequents, the antecedents and the confidences. "
        "For sets, `a < b` means that a is a proper subset of b.",
    ],
    reasoning="A rule stays unless some other rule beats it, so the answer is a filter with an "
    "`any` inside. A proper subset keeps a rule from beating itself. A tie goes to the simpler "
    "rule, which applies to more baskets. This tries every pair; for many thousands of rules, "
    "group them by consequent first.",
    mistakes=[
        Mistake(
            "keeps a rule that only ties",
            "A longer rule stays when it is just as confident as the simpler one. Its extra items "
            "have told you nothing.",
            _keeps_ties,
        ),
        Mistake(
            "drops every longer rule",
            "A longer rule goes even when it is more confident. Those are the ones worth finding.",
            _ignores_confidence,
        ),
        Mistake(
            "compares rules with different consequents",
            "A rule is dropped because of a rule that predicts something else.",
            _any_consequent,
        ),
        Mistake(
            "keeps no rule at all",
            "Every rule is dropped. Each rule is also compared with itself: can it pass your test?",
            _beats_itself,
        ),
        Mistake(
            "takes shorter for simpler",
            "A rule is dropped because of a shorter one about other items. Simpler means the same "
            "antecedent with items taken away.",
            _any_shorter,
        ),
        Mistake(
            "takes away only one item",
            "The simpler rule may be several items shorter, and the rules in between need not be "
            "in the list.",
            _one_item_fewer,
        ),
        Mistake(
            "looks only at earlier rules",
            "A redundant rule stays when the simpler one comes after it. The list is in no order.",
            _earlier_only,
        ),
        Mistake(
            "drops the simpler rule",
            "The subset test runs the wrong way: short rules are dropped in favour of long ones.",
            _drops_the_simpler,
        ),
    ],
)
