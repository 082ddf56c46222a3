"""The small data sets of the lessons. Each is a list of frozensets."""

from collections.abc import Iterable, Mapping

from basketlab.structures import Item, Itemset


class Dataset(list[Itemset]):
    """Baskets, with what a lesson needs to show them.

    `labels` names each basket and `rows` lists its items as first written down.
    `order` is the header order in which the lessons draw the tree at `min_count`.
    """

    def __init__(
        self, table: Mapping[str, Iterable[Item]], min_count: int, order: Iterable[Item] = ()
    ) -> None:
        self.labels = list(table)
        self.rows = [list(row) for row in table.values()]
        self.min_count = min_count
        self.order = list(order)
        super().__init__(map(frozenset, self.rows))


friends = Dataset(
    {
        "Andrew": ["Indian", "Mediterranean"],
        "Bernhard": ["Indian", "Oriental", "FastFood"],
        "Carolina": ["Indian", "Mediterranean", "Oriental"],
        "Dennis": ["Arabic", "Mediterranean"],
        "Eve": ["Oriental"],
        "Fred": ["Indian", "Mediterranean", "Oriental"],
        "Gwyneth": ["Arabic", "Mediterranean"],
        "Hayden": ["Indian", "Oriental", "FastFood"],
        "Irene": ["Indian", "Mediterranean", "Oriental"],
        "James": ["Arabic", "Mediterranean"],
    },
    min_count=3,
    order=["Mediterranean", "Indian", "Oriental", "Arabic"],
)

# From Han, Pei and Yin, "Mining frequent patterns without candidate generation", 2000.
letters = Dataset(
    {"100": "facdgimp", "200": "abcflmo", "300": "bfhjo", "400": "bcksp", "500": "afcelpmn"},
    min_count=3,
    order="fcabmp",
)

# From mlxtend's user guide, which mines it at a support of 0.6.
breakfast = Dataset(
    {
        "1": ["Milk", "Onion", "Nutmeg", "Kidney Beans", "Eggs", "Yogurt"],
        "2": ["Dill", "Onion", "Nutmeg", "Kidney Beans", "Eggs", "Yogurt"],
        "3": ["Milk", "Apple", "Kidney Beans", "Eggs"],
        "4": ["Milk", "Unicorn", "Corn", "Kidney Beans", "Yogurt"],
        "5": ["Corn", "Onion", "Onion", "Kidney Beans", "Ice cream", "Eggs"],
    },
    min_count=3,
    order=["Kidney Beans", "Eggs", "Milk", "Onion", "Yogurt"],
)

# From Han and Kamber, "Data Mining: Concepts and Techniques".
nine = Dataset(
    {
        "T1": [1, 2, 5],
        "T2": [2, 4],
        "T3": [2, 3],
        "T4": [1, 2, 4],
        "T5": [1, 3],
        "T6": [2, 3],
        "T7": [1, 3],
        "T8": [1, 2, 3, 5],
        "T9": [1, 2, 3],
    },
    min_count=2,
    order=[2, 1, 3, 4, 5],
)

# The conditional tree of olives branches, which no conditional tree of `letters` does.
picnic = Dataset(
    {
        "P1": ["bread", "cheese", "olives"],
        "P2": ["bread", "grapes", "olives"],
        "P3": ["bread", "cheese", "grapes", "olives"],
        "P4": ["bread", "cheese"],
        "P5": ["cheese", "grapes"],
        "P6": ["bread", "grapes", "honey"],
        "P7": ["bread", "cheese"],
    },
    min_count=2,
    order=["bread", "cheese", "grapes", "olives"],
)
