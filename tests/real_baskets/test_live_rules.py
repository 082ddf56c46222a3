"""The live explorer and the rule tables, on the friends data set."""

import pytest

from basketlab import Rule
from basketlab.datasets import friends
from basketlab.errors import BasketlabError
from basketlab.explorers.live_rules import LiveRules
from basketlab.explorers.rule_tables import rule_table, then_and_now


def test_each_control_filters_the_rules():
    live = LiveRules(friends, 3)
    live.confidence.value, live.lift.value = 0.1 * 7, 0
    assert live.scene().heading == "5 rules."
    live.item.value = " arab"
    assert live.scene().heading == "1 rule."
    assert "Arabic is in 3 baskets" in live.scene().caption
    live.lift.value = 1.5
    assert "Lower a threshold" in live.scene().caption
    live.item.value, live.lift.value, live.count.value = "", 0, 5
    assert live.scene().heading == "2 rules."


def test_an_unknown_item_gets_suggestions():
    live = LiveRules(friends, 3)
    live.item.value = "Indain"
    with pytest.raises(BasketlabError, match="Choose from: Indian"):
        live.scene()


@pytest.mark.parametrize(("baskets", "heading"), [([[1, 2]] * 3, "2 rules."), ([[1]], "0 rules.")])
def test_it_picks_a_count_for_any_baskets(baskets, heading):
    assert LiveRules(baskets).scene().heading == heading


def test_tables_keep_names_as_text_and_take_any_fair_result():
    rule = Rule(frozenset({"<b>"}), frozenset({"jam"}), 0.29, 0.5, 2)
    html = rule_table(iter([tuple(rule)]), 100)._repr_html_()
    assert "&lt;b&gt;" in html
    assert ">29<" in html
    assert "0.50 → 0.25" in then_and_now([rule], [({"<b>"}, {"jam"}, 0, 0.25, 1)])._repr_html_()
    assert "0.50 → ?" in then_and_now([rule], [])._repr_html_()
