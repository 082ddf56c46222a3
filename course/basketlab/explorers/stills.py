"""Pictures of the worked examples that need no controls."""

from collections.abc import Iterable

from basketlab import truth
from basketlab.errors import BasketlabError
from basketlab.explorers.conditional import Conditional
from basketlab.explorers.example import Example, in_braces
from basketlab.notation import counted
from basketlab.pictures import Picture, side_by_side, tree_picture
from basketlab.pictures.scene import Html, Scene, chips, stacked, table
from basketlab.structures import Item

Baskets = Iterable[Iterable[Item]]


def show_tree(
    baskets: Baskets, min_count: int | None = None, order: Iterable[Item] | None = None
) -> Picture:
    """The FP-tree. Its items go by falling count, unless `order` is given."""
    example = Example(baskets, min_count)
    header = example.header(example.checked(order))
    nodes = len(example.prefixes(header))
    return tree_picture(example.tree(header), title=f"{counted(nodes, 'node')} below the root")


def growth_of_tree(baskets: Baskets, min_count: int | None = None) -> Picture:
    """The tree after each basket, with that basket's path lit."""
    example, pictures = Example(baskets, min_count), []
    for number, label in enumerate(example.baskets.labels):
        path = example.path_of(number)
        title = f"After {label}: {' '.join(map(str, path)) or 'nothing frequent'}"
        pictures.append(tree_picture(example.tree(after=number + 1), title=title, lit=[path]))
    return side_by_side(*pictures)


def show_conditional_tree(baskets: Baskets, item: Item, min_count: int | None = None) -> Scene:
    """The item's prefix paths in the FP-tree, its pattern base and its conditional tree."""
    example = Example(baskets, min_count)
    if item not in example.header():
        raise BasketlabError(f"{item!r} is not frequent in these baskets, so no node holds it.")
    return Scene("", "", conditional_parts(Conditional(example, (item,))))


def title_of(level: Conditional) -> str:
    return f"Conditional tree of {in_braces(level.suffix)}" if level.suffix else "FP-tree"


def base_table(heading: str, base: Iterable[tuple[truth.Path, int]]) -> Html:
    return table([heading], [[chips(*entry)] for entry in base] or [["empty"]])


def conditional_parts(here: Conditional) -> list[Picture | Html]:
    """From left to right: where the item is, what is above it, and the tree that this makes."""
    rare = here.totals.keys() - here.header
    totals = [[chips([item], count, struck=rare)] for item, count in here.totals.items()]
    tables = [base_table("Pattern base", here.base)]
    if totals:
        tables.append(table(["Its totals"], totals))
    return [
        tree_picture(here.outer.tree, title=title_of(here.outer), item=here.suffix[0]),
        stacked(*tables),
        tree_picture(here.tree, title=title_of(here)),
    ]
