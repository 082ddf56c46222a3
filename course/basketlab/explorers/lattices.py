"""Laying out an example's lattice, and marking on it where the learner's result differs."""

from collections.abc import Mapping, Sequence

from basketlab import truth
from basketlab.explorers.example import Example
from basketlab.notation import sorted_items
from basketlab.pictures.lattice import Lattice, Look
from basketlab.structures import Item, Itemset

WHOLE_LATTICE_ITEMS = 5
GHOST = Look("ghost", "", "not counted")


def whole_lattice(example: Example) -> list[Itemset]:
    """Every itemset, where there are few enough items for that to fit, and otherwise none."""
    fits = len(example.items) <= WHOLE_LATTICE_ITEMS
    return list(truth.subset_counts([example.items])) if fits else []


def lattice_of(
    example: Example, looks: Mapping[Itemset, Look], order: Sequence[Item], by_count: bool = False
) -> Lattice:
    """Each row is in dictionary order, or by falling count."""
    every = dict.fromkeys(whole_lattice(example), GHOST) | dict(looks)
    items = list(dict.fromkeys([*order, *sorted_items(frozenset().union(*every))]))
    place = {item: number for number, item in enumerate(items)}

    def rank(itemset: Itemset) -> tuple[int, list[int]]:
        count = example.counts[itemset] if by_count else 0
        return -count, sorted(map(place.__getitem__, itemset))

    return Lattice({itemset: every[itemset] for itemset in sorted(every, key=rank)}, items)


def differences(
    name: str, right: Mapping[Itemset, int | None], got: Mapping[Itemset, int | None]
) -> dict[Itemset, str]:
    """A note for each itemset on which the learner's result is not the right one."""
    notes = {s: f"your {name} gives this, but should not" for s in got if s not in right}
    for itemset, count in right.items():
        if itemset not in got:
            notes[itemset] = f"missing from what your {name} gives"
        elif got[itemset] != count:
            notes[itemset] = f"your {name} gives a count of {got[itemset]}"
    return notes


def marked(looks: Mapping[Itemset, Look], notes: Mapping[Itemset, str]) -> dict[Itemset, Look]:
    noted = {s: looks.get(s, GHOST)._replace(fault=note) for s, note in notes.items()}
    return dict(looks) | noted
