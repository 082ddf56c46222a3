"""`draw`: choosing the picture that suits a value."""

import sys
from collections.abc import Collection, Iterable, Mapping, Set
from numbers import Integral, Real
from typing import Any

from basketlab.datasets import Dataset
from basketlab.errors import BasketlabError
from basketlab.pictures.baskets import baskets_picture, labels_of
from basketlab.pictures.itemsets import itemsets_picture
from basketlab.pictures.picture import Picture, side_by_side
from basketlab.pictures.rules import rules_graph
from basketlab.pictures.scatter import rules_scatter
from basketlab.pictures.trees import tree_picture
from basketlab.structures import Item, Itemset, Rule, Tree


class _Shown(Picture):
    """A picture that is already on the page, and so must not appear again as a cell's value."""

    def _ipython_display_(self) -> None:
        """IPython calls this in place of showing the value."""


def draw(value: object, *, highlight: object = None, item: Item = None) -> Picture:
    """Show baskets, a tree, itemsets or rules. It works in a loop or a function too.

    `highlight` is an itemset. It lights the baskets that hold it, its path in a tree, or its
    place among itemsets (where it may also be several), and keeps only the rules that hold it.
    `item` lights that item's nodes, links and prefix paths in a tree.
    """
    picture = picture_of(value, highlight=highlight, item=item)
    ipython = sys.modules.get("IPython")
    if ipython is None or ipython.get_ipython() is None:
        return picture
    from IPython.display import display

    display(picture)
    return _Shown(**vars(picture))


def picture_of(value: Any, *, highlight: Any = None, item: Item = None) -> Picture:
    """The picture that `draw` shows."""
    if isinstance(value, Picture):
        return Picture(**vars(value))
    if isinstance(value, Tree):
        return _of_tree(value, _itemset(highlight), item)
    highlight = item if highlight is None else highlight
    if hasattr(value, "best"):  # rules from `mine`, which may be too many to list
        return _of_rules(value, _itemset(highlight))
    if hasattr(value, "to_dict") and not hasattr(value, "iloc"):  # from `mine`, not from pandas
        value = value.to_dict()
    if isinstance(value, Mapping) and all(isinstance(count, Real) for count in value.values()):
        counts = {_itemset(itemset): count for itemset, count in value.items()}
        return itemsets_picture(counts, _itemsets(highlight))
    if isinstance(value, Mapping) and all(map(is_collection, value.values())):
        value = Dataset(value, min_count=1)
    if not is_collection(value):
        raise _cannot_draw(value)
    members = [value] if isinstance(value, Rule) else list(value)
    if members and all(getattr(member, "_fields", ()) == Rule._fields for member in members):
        return _of_rules(members, _itemset(highlight))
    if not all(map(is_collection, members)):
        raise _cannot_draw(value)
    if isinstance(value, Set):
        return itemsets_picture(dict.fromkeys(map(_itemset, members)), _itemsets(highlight))
    baskets = Dataset({}, min_count=1, order=value.order if isinstance(value, Dataset) else ())
    baskets += map(_itemset, members)
    baskets.labels = labels_of(value if isinstance(value, Dataset) else members)
    return baskets_picture(baskets, _itemset(highlight))


def _of_tree(tree: Tree, highlight: Itemset, item: Item) -> Picture:
    if item is not None and item not in tree.header:
        raise BasketlabError(f"{item!r} is not in this tree's header table.")
    path = tuple(x for x in tree.header if x in highlight) if highlight else ()
    return tree_picture(tree, lit=[path], item=item)


def _of_rules(rules: Collection[Rule], highlight: Itemset) -> Picture:
    if highlight:
        rules = [rule for rule in rules if highlight <= {*rule.antecedent, *rule.consequent}]
    return side_by_side(rules_scatter(rules), rules_graph(rules)) if rules else rules_graph([])


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _itemset(value: Any) -> Itemset:
    """An itemset from any collection of items, or from one item."""
    items = [] if value is None else list(value) if is_collection(value) else [value]
    for item in items:
        if not isinstance(item, str | Integral):
            raise BasketlabError(f"An item is a string or an integer, and {item!r:.60} is neither.")
    return frozenset(items)


def _itemsets(value: Any) -> set[Itemset]:
    members = list(value) if isinstance(value, Mapping) or is_collection(value) else [value]
    if all(map(is_collection, members)):
        return set(map(_itemset, members))
    return {_itemset(None if value is None else members)}


def _cannot_draw(value: object) -> BasketlabError:
    got = "None (is a return missing?)" if value is None else f"this {type(value).__name__}"
    return BasketlabError(
        f"draw takes a list of baskets, a Tree, itemsets or a list of rules, not {got}."
    )
