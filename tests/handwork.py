"""Sheets worked the long way, apart from the code under test, and typed in many notations."""

from collections import Counter
from itertools import combinations, permutations

from basketlab.byhand.marking.work import PARTS, Work
from basketlab.byhand.problem import Problem

WORDS = ["Milk", "Kidney Beans", "Pizza base", "Eggs", "rolls/buns", "Mint", "Crème brûlée"]
NUMBERS = ["2", "10", "12", "1", "21", "7", "3"]
ALPHABETS = ["abcdefg", "1234567", [f"I{n}" for n in range(1, 8)], WORDS, NUMBERS]


def problem_of(dataset):
    return Problem(dict(zip(dataset.labels, dataset.rows, strict=True)), dataset.min_count)


def shares(problem, *texts):
    work = Work(problem, *texts)
    return [work.marks(part).share for part in PARTS]


def counts_of(problem):
    return Counter(item for row in problem.rows.values() for item in row)


def valid_orders(problem):
    counts = counts_of(problem)
    frequent = [item for item in counts if counts[item] >= problem.min_count]
    falling = sorted((counts[item] for item in frequent), reverse=True)
    return [list(o) for o in permutations(frequent) if [counts[item] for item in o] == falling]


def grown(weighted, order):
    tree = Counter()
    for items, count in weighted:
        path = ()
        for item in order:
            if item in items:
                path += (item,)
                tree[path] += count
    return dict(tree)


def tree_for(problem, order):
    return grown([(row, 1) for row in problem.rows.values()], order)


def conditional_for(base, order, min_count, own_order=False):
    totals = {item: sum(n for path, n in base if item in path) for item in order}
    kept = [item for item in order if totals[item] >= min_count]
    return grown(base, sorted(kept, key=totals.get)[::-1] if own_order else kept)


def patterns_for(tree, item, min_count):
    """A set's count is that of the nodes at which the last of its items is met."""
    items = list(dict.fromkeys(path[-1] for path in tree))
    subsets = (s for size in range(1, len(items) + 1) for s in combinations(items, size))
    counts = {s: sum(n for p, n in tree.items() if p[-1] in s and {*s} <= {*p}) for s in subsets}
    return [((*s, item), n) for s, n in counts.items() if n >= min_count]


def row_for(base, item, order, min_count, own_order=False):
    tree = conditional_for(base, order, min_count, own_order)
    return [base, tree, patterns_for(tree, item, min_count)]


def rows_for(tree, order, min_count, own_order=False):
    bases = {i: [(p[:-1], n) for p, n in tree.items() if p[-1] == i and p[:-1]] for i in order}
    return {i: row_for(bases[i], i, order, min_count, own_order) for i in reversed(order)}


def sheet_for(problem, order, own_order=False):
    counts, tree = counts_of(problem), tree_for(problem, order)
    rows = rows_for(tree, order, problem.min_count, own_order)
    return {item: counts[item] for item in order}, tree, rows


def random_problem(random):
    """Any table with some work in it, whatever its ties and items."""
    while True:
        items = random.choice(ALPHABETS)[: random.randint(4, 7)]
        rows = [random.sample(items, random.randint(1, 4)) for _ in range(random.randint(6, 11))]
        problem = Problem({f"T{n}": row for n, row in enumerate(rows, 1)}, random.randint(2, 3))
        if 4 <= len(problem.frequent) <= 6 and len(problem.patterns) > len(problem.frequent) + 2:
            return problem


# What joins the items of an itemset, and how they stand with their count.
ENTRIES = [(" ", "{}:{}"), (", ", "({}:{})"), (", ", "{{{}}}: {}"), (",", "{{{}: {}}}")]
ENTRIES += [(" ", "{} ({})"), ("-", "<{}>:{}")]
HEADERS = [("{}:{}", ", "), ("{}: {}", "\n"), ("{}\t{}", "\n"), ("({}, {})", ", ")]
HEADERS += [("| {} | {} |", "\n"), ("{}={}", " "), ("{}({})", "; ")]


class Typist:
    """Types a sheet in one notation, picked at random."""

    def __init__(self, random, problem):
        pick = random.choice
        self.random = random
        tight = ["{}:{}"] * all(len(item) == 1 for item in problem.items)
        self.joint, self.entry = pick([*ENTRIES, *(("", form) for form in tight)])
        self.around = pick(["{}", "{{{}}}"])
        self.branch, self.between, self.apart = pick(
            [
                ("{}", " ", "; "),
                ("<{}>", ", ", ", "),
                ("{}", " – ", ", and "),
                ("({})", " -> ", " "),
            ]
        )
        self.empty = pick(["-", "Φ", "∅", "empty", "empty tree", "{}", "", "none", "—"])
        self.case = pick([str, str.upper, str.lower])
        self.indent = pick(["  ", "    ", "\t", " ", "│   ", "|  "])
        self.twig = {"│   ": "├── ", "|  ": "+- "}.get(self.indent, pick(["", "- "]))
        self.root = pick(["", "root", "null", "{}", "Root:9"])
        self.layout = pick(["bars", "markdown", "tabs"])
        self.alone = pick([True, False])

    def shuffled(self, values):
        return self.random.sample(list(values), len(values))

    def sheet(self, header, tree, rows):
        return [
            self.case(t) for t in (self.header(header), self.tree(tree), self.table(rows, header))
        ]

    def header(self, header):
        form, joint = self.random.choice(HEADERS)
        return joint.join(form.format(*entry) for entry in header.items())

    def tree(self, tree):
        def lines(above):
            for path in self.shuffled([path for path in tree if path[:-1] == above]):
                depth = len(above) + bool(self.root)
                yield f"{self.indent * depth}{self.twig}{path[-1]}:{tree[path]}"
                yield from lines(path)

        return "\n".join([self.root, *lines(())])

    def entries(self, entries):
        texts = [self.entry.format(self.joint.join(s), n) for s, n in self.shuffled(entries)]
        return self.around.format(", ".join(texts)) if texts else self.empty

    def branches(self, tree):
        leaves = [path for path in tree if not any(other[:-1] == path for other in tree)]
        texts = [
            self.between.join(f"{item}:{tree[leaf[:n]]}" for n, item in enumerate(leaf, 1))
            for leaf in self.shuffled(leaves)
        ]
        return self.apart.join(map(self.branch.format, texts)) or self.empty

    def table(self, rows, header):
        lines = []
        for item, (base, tree, patterns) in self.shuffled(rows.items()):
            found = patterns + [((item,), header[item])] * self.alone
            lines.append([item, self.entries(base), self.branches(tree), self.entries(found)])
        if self.layout == "markdown":
            lines[:0] = [["Item", "Pattern base", "Conditional FP-tree", "Patterns"], [":--"] * 4]
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return "\n".join(map((" | " if self.layout == "bars" else "\t").join, lines))


# The sheet of nine, as the textbook has it.
HEADER = "2:7, 1:6, 3:6, 4:2, 5:2"
TREE = """
2:7
  1:4
    5:1
    4:1
    3:2
      5:1
  4:1
  3:2
1:2
  3:2
"""
TABLE = """
5 | 2 1:1, 2 1 3:1 | 2:2 1:2      | 5:2, 2 5:2, 1 5:2, 2 1 5:2
4 | 2:1, 2 1:1 | 2:2 | 4:2, 2 4:2
3 | 2 1:2, 2:2, 1:2 | 2:4 1:2; 1:2 | 3:6, 2 3:4, 1 3:4, 2 1 3:2
1 | 2:4 | 2:4 | 1:6, 2 1:4
2 | - | - | 2:7
"""
