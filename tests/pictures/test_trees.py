"""Tree pictures: their layout, their faults, and the wrong tree beside the right one."""

import subprocess
import sys
from itertools import combinations
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import matplotlib
import pytest

import basketlab_reference as reference
from basketlab import Node, Tree
from basketlab.datasets import letters
from basketlab.explorers import show_tree
from basketlab.pictures import tree_difference, tree_picture

LETTERS = "root (f:4 (c:3 (a:3 (m:2 (p:2), b:1 (m:1))), b:1), c:1 (b:1 (p:1)))"
HELVETICA = Path(matplotlib.get_data_path(), "fonts", "pdfcorefonts", "Helvetica.afm")
# The font's own widths, from lines such as "C 65 ; WX 667 ; N A ; ...".
WIDTHS = {
    chr(int(words[1])): int(words[4]) / 1000
    for words in map(str.split, HELVETICA.read_text("ascii").splitlines())
    if words[:1] == ["C"] and words[1] != "-1"
}


def letters_tree():
    tree = Tree({"f": 4, "c": 4, "a": 3, "b": 3, "m": 3, "p": 3})
    for path in ("fcamp", "fcabm", "fb", "cbp", "fcamp"):
        reference.insert(tree, list(path))
    return tree


def node(tree, path):
    return node(tree, path[:-1]).children[path[-1]] if path else tree.root


def label_boxes(picture):
    for text in ElementTree.fromstring(picture.svg).findall("{*}text"):
        size, x, y = (float(text.get(name, 13)) for name in ("font-size", "x", "y"))
        width = size * sum(WIDTHS.get(character, 1) for character in text.text)
        left = x - width * {"start": 0, "middle": 0.5}[text.get("text-anchor", "middle")]
        yield left, y - size * 0.8, left + width, y + size * 0.2


def random_tree(chance, most_nodes):
    words = ["WHOLEMEAL", "bread", "Mediterranean", "olive oil", "500 ml", "i", "mmm"]
    items = [f"{' '.join(chance.choices(words, k=chance.randint(1, 5)))}{n}" for n in range(12)]
    tree = Tree(dict.fromkeys(items, 100))
    while True:
        path = sorted(chance.sample(items, chance.randint(1, 6)), key=items.index)
        if sum(len(reference.nodes_of(tree, item)) for item in items) + len(path) > most_nodes:
            return tree
        reference.insert(tree, path, chance.choice([1, 20, 3000]))


def test_the_textbook_tree_is_told_in_its_alt_text():
    header = "f:4, c:4, a:3, b:3, m:3, p:3"
    assert tree_picture(letters_tree()).alt == f"FP-tree with header {header}. Nodes: {LETTERS}."
    assert LETTERS in show_tree(letters).alt
    assert LETTERS in letters_tree()._repr_html_()


@pytest.mark.parametrize("seed", range(40))
def test_no_labels_overlap_or_leave_the_picture_up_to_60_nodes(seed):
    picture = tree_picture(random_tree(Random(seed), 60 - seed))
    boxes = list(label_boxes(picture))
    assert "nearest the root" not in picture.alt
    for left, top, right, bottom in boxes:
        assert 0 <= left < right <= picture.width and 0 <= top < bottom <= picture.height
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.parametrize(("nodes", "said"), [(61, "of 61."), (5_000, "of over 500.")])
def test_a_larger_tree_is_cut_with_a_note(nodes, said):
    tree = Tree(dict.fromkeys(range(nodes), 1))
    reference.insert(tree, list(range(nodes)))
    picture = tree_picture(tree)
    assert f"Showing the 60 nodes nearest the root, {said}" in picture.alt
    assert ">59:1<" in picture.svg and ">60:1<" not in picture.svg


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda t: node(t, "fca").children.update(f=node(t, "f")), "f:4 again [a cycle"),
        (lambda t: node(t, "cb").children.update(a=node(t, "fca")), "[a node used twice]"),
        (lambda t: setattr(node(t, "fc"), "parent", None), "c:3 [its parent is not set]"),
        (lambda t: setattr(node(t, "fca"), "parent", t.root), "a:3 [its parent is not the node"),
        (lambda t: setattr(node(t, "fca"), "children", []), "a:3 [its children are not a dict]"),
        (lambda t: node(t, "c").children.update(z=3), "z? [this is not a Node]"),
        (lambda t: setattr(node(t, "fca"), "link", node(t, "fca")), "a leads round in a loop"),
        (lambda t: setattr(node(t, "fca"), "link", node(t, "f")), "to a node of another item"),
        (lambda t: setattr(node(t, "fca"), "link", Node("a")), "a leads out of the tree"),
        (lambda t: t.first.pop("a"), "a:3 [its item's chain of links never reaches it]"),
        (lambda t: t.first.clear(), "tree.first is empty"),
        (lambda t: t.header.pop("a"), "a:3 [its item is not in the header table]"),
    ],
)
def test_a_fault_in_the_wiring_is_marked_where_it_is(damage, said):
    tree = letters_tree()
    damage(tree)
    assert said in tree_picture(tree).alt


@pytest.mark.parametrize("seed", range(150))
def test_no_damage_stops_a_tree_being_drawn(seed):
    chance, tree = Random(seed), letters_tree()
    nodes = [tree.root, *(n for item in tree.header for n in reference.nodes_of(tree, item))]
    for _ in range(chance.randint(1, 4)):
        other = chance.choice(nodes)
        junk = chance.choice([None, other, {"b": other}, {1: 2}, ["a"], ([],), "<\0", 2.5, {}])
        victim = tree if chance.random() < 0.15 else chance.choice(nodes)
        setattr(victim, chance.choice(list(vars(victim))), junk)
    for picture in (tree_picture(tree), tree_difference(letters_tree(), tree)):
        assert ElementTree.fromstring(picture.svg).findall(".//{*}text")


def test_each_difference_is_marked_in_the_tree_that_has_the_node():
    wrong = letters_tree()
    node(wrong, "fc").count = 2
    del node(wrong, "fca").children["b"]
    reference.insert(wrong, ["a"])
    wrong.header["p"] = 9
    yours, right = (part.alt for part in tree_difference(letters_tree(), wrong).parts)
    assert "c:2 [the count should be 3]" in yours
    assert "a:1 [the right tree has no such node]" in yours
    assert "the header tables differ at p" in yours
    assert "b:1 [missing from your tree] (m:1 [missing from your tree])" in right
    assert right.count("[") == 2


def test_the_order_of_siblings_and_of_links_is_no_difference():
    reordered = Tree(letters_tree().header)
    for path in ("cbp", "fb", "fcabm", "fcamp", "fcamp"):
        reference.insert(reordered, list(path))
    assert "[" not in tree_difference(letters_tree(), reordered).alt


def test_a_tree_is_small_and_loads_no_heavy_library():
    assert len(tree_picture(letters_tree()).html) < 9_000
    script = (
        "import sys, basketlab, basketlab.explorers; basketlab.Tree({})._repr_html_();"
        "sys.exit(any(name in sys.modules for name in ('matplotlib', 'numpy', 'ipywidgets')))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
