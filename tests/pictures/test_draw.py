"""`draw`, and the visual language that all pictures share."""

import re
from fractions import Fraction
from xml.etree import ElementTree

import numpy
import pytest
from matplotlib.colors import to_rgb

import basketlab_reference as reference
from basketlab import Rule, draw
from basketlab.datasets import breakfast, friends, letters, nine, picnic
from basketlab.errors import BasketlabError
from basketlab.pictures import rules_graph, rules_scatter
from basketlab.pictures.theme import ITEM_COLOURS, ON_ITEM, TONES, colour_of

FREQUENT = reference.apriori(friends, 3)
RULES = reference.association_rules(FREQUENT, 10, 0.7)


def every_kind(baskets):
    frequent = reference.apriori(baskets, 1)
    rules = reference.association_rules(frequent, len(baskets), 0)
    singles = reference.frequent_items(baskets, 1)
    return [baskets, reference.build_tree(baskets, 1), frequent, set(frequent), singles, rules]


def test_baskets_that_hold_the_highlight_are_ticked():
    alt = draw(friends, highlight={"Arabic", "Mediterranean"}).alt
    assert alt.startswith("3 of 10 hold {Arabic, Mediterranean}")
    assert re.findall(r"(\w+): {[^}]*} ✓", alt) == ["Dennis", "Gwyneth", "James"]


def test_itemsets_and_rules_are_told_with_their_figures():
    assert (
        "{Indian, Oriental} 5 highlighted" in draw(FREQUENT, highlight={"Indian", "Oriental"}).alt
    )
    assert "5 rules, by support and confidence. Lift runs from 1.25 to 1.67." in draw(RULES).alt
    assert "{Mediterranean, Oriental} → {Indian}, confidence 1.00, lift 1.67; " in draw(RULES).alt
    assert draw(RULES, highlight="Arabic").alt.startswith("1 rule,")


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ([["tea", "tea"], ("jam",), set()], "1: {tea}; 2: {jam}; 3: {}"),
        ({"Ann": {"tea"}}, "Ann: {tea}"),
        ({"tea": 2, "jam": 5}, "{jam} 5; {tea} 2"),
        ({("tea", "jam"): 2}, "{jam, tea} 2"),
        ((rule for rule in RULES), "5 rules"),
        ([Rule({1}, {2}, Fraction(1, 2), Fraction(1), Fraction(1))], "{1} → {2}"),
        ([], "None"),
        ({}, "none"),
    ],
)
def test_any_fair_form_is_drawn(value, said):
    assert said in draw(value).alt


@pytest.mark.parametrize("value", [None, 3, "tea", ["tea", "jam"], [[["tea"]]], {"a": None}])
def test_anything_else_gets_one_sentence(value):
    with pytest.raises(BasketlabError, match=r"^(draw takes|An item is)"):
        draw(value)


def test_a_crowd_is_cut_with_a_note():
    baskets = [{n % 90, n % 7} for n in range(5000)]
    assert "Showing 24 of 5,000 baskets" in draw(baskets).alt
    assert "The 20 commonest of" in draw(reference.apriori(letters, 1)).alt
    rules = [Rule({n}, {-1}, n / 9000, 0.5, n / 100) for n in range(3000)]
    assert rules_scatter(rules).alt.startswith("The 2,000 of highest lift, of 3,000 rules")
    assert rules_graph(rules).alt.startswith("The 8 rules of highest lift, of 3,000. {2999} →")


def test_names_stay_text():
    names = ['"><script>', "a&b\0", "$x^$", "茶"]
    for value in every_kind([frozenset(names), frozenset(names[:2])]):
        picture = draw(value)
        assert not ElementTree.fromstring(picture.svg).findall(".//{*}script")
        assert set(re.findall(r"<(\w+)", picture.html)) == {"div", "img"}


def test_an_item_has_one_colour_in_every_picture():
    for value in every_kind([frozenset({"tea", "jam"})]):
        used = set(re.findall("#[0-9a-f]{6}", draw(value).svg)) & set(ITEM_COLOURS)
        assert used == {colour_of("tea"), colour_of("jam")}


def test_a_number_has_one_colour_however_it_is_held():
    assert colour_of(17) == colour_of("17") == colour_of(numpy.int64(17)) != colour_of(18)


@pytest.mark.parametrize("data", [friends, letters, breakfast, nine, picnic])
def test_the_frequent_items_of_a_lesson_differ_in_colour(data):
    assert len(set(map(colour_of, data.order))) == len(data.order)


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        linear = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in to_rgb(colour)
        )
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("shade", [0, 1])
def test_all_text_has_enough_contrast_in_both_themes(shade):
    for text in ("ink", "soft", "lit", "bad"):
        for ground in ("paper", "wash"):
            assert contrast(TONES[text][shade], TONES[ground][shade]) >= 4.5
    assert min(contrast(ON_ITEM, colour) for colour in ITEM_COLOURS) >= 7
