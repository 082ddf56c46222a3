"""FP-Growth by hand: the header, the tree and the table."""

from collections.abc import Iterator, Mapping

from basketlab.byhand import views
from basketlab.byhand.comparisons import marked_view, verdict_on
from basketlab.byhand.kinds.question import Practice, report_of
from basketlab.byhand.marking.work import PARTS, Work
from basketlab.byhand.problem import falling_order
from basketlab.byhand.working import Row, Sheet, kept_in, right_sheet
from basketlab.byhand.writing import header_text, in_words
from basketlab.judging.report import Report
from basketlab.paths import in_order, leaves_of
from basketlab.pictures import tree_picture
from basketlab.pictures.scene import GROWTH_HEADINGS, Html, Scene, below, chips, table
from basketlab.truth import as_tree, item_totals, once_each, prefix_counts


class FpGrowth(Practice):
    kind = "fp_growth"
    title = "FP-Growth"
    notation = (
        "Write the header as a:3, b:2. Write the tree with one node on a line and children "
        "indented. Write each row of the table as c | a b:2, a:1 | a:3 b:2 | a c:3, b c:2, a b c:2."
    )
    blank = '"""\n    """'

    def tasks(self) -> dict[str, str]:
        return {
            "header": "List the frequent items with their counts, in tree order.",
            "tree": "Draw the FP-tree.",
            "table": "For each item give its conditional pattern base, its conditional FP-tree "
            "and the frequent patterns that come from it.",
        }

    def reports(self, answers: Mapping[str, object]) -> Iterator[Report]:
        work = Work(self.problem, *(answers.get(part, "") for part in PARTS))
        for part in PARTS:
            slip = None if work.is_blank(part) else work.mistake(part)
            advice = slip.message if slip else ""
            yield report_of(part, verdict_on(work, part), marked_view(work, part), advice)

    def steps(self) -> Iterator[Scene]:
        sheet = right_sheet(self.problem)
        yield self._counting(sheet)
        yield self._sorting(sheet)
        yield self._inserting(sheet)
        for item, row in sheet.rows.items():
            if row.base:
                yield self._mining(sheet, item, row)
        top = next(iter(sheet.header))
        caption = f"Nothing stands above {top}, so its only pattern is itself."
        yield Scene("The whole table", caption, [_table(sheet)])

    def answer_key(self) -> list[Scene]:
        sheet = right_sheet(self.problem)
        tree = tree_picture(as_tree(sheet.header, sheet.tree))
        caption = "A conditional tree may also be sorted again by its own counts."
        return [
            Scene("Header and tree.", header_text(sheet.header), [tree]),
            Scene("Table.", caption, [_table(sheet)]),
        ]

    def _counting(self, sheet: Sheet) -> Scene:
        problem = self.problem
        rare = [item for item in problem.items if item not in sheet.header]
        rows = [
            [
                chips([item], struck=rare),
                ", ".join(problem.holders([item])),
                str(problem.counts[item]),
            ]
            for item in falling_order(problem.counts)
        ]
        caption = (
            f"{in_words(rare)} falls short of {problem.min_count} and is dropped. The rest, by "
            f"falling count, are the header: {header_text(sheet.header)}. Here the tie goes by "
            "the alphabet, and the other way is just as right."
        )
        return Scene("Count the items", caption, [table(["Item", "Baskets", "Count"], rows)])

    def _sorting(self, sheet: Sheet) -> Scene:
        rare = set(self.problem.items) - sheet.header.keys()
        rows = [
            [label, chips(row, struck=rare), chips(in_order(row, list(sheet.header)))]
            for label, row in self.problem.rows.items()
        ]
        caption = "Strike out what is not in the header, and put the rest in header order."
        return Scene("Sort each basket", caption, [table(["Basket", "As given", "Sorted"], rows)])

    def _inserting(self, sheet: Sheet) -> Scene:
        rows, order = list(self.problem.rows.items()), list(sheet.header)
        pictures = []
        for number, (label, row) in enumerate(rows, 1):
            so_far = prefix_counts(once_each(row for _, row in rows[:number]), order)
            nodes = {path: so_far[path] for path in sheet.tree if path in so_far}
            path = in_order(row, order)
            title = f"After {label}: {' '.join(path)}"
            pictures.append(tree_picture(as_tree(sheet.header, nodes), title=title, lit=[path]))
        caption = (
            "Each basket starts at the root. It adds 1 to each node that it can follow, and makes "
            "new nodes for the rest of its items."
        )
        return Scene("Insert the baskets", caption, pictures)

    def _mining(self, sheet: Sheet, item: str, row: Row) -> Scene:
        totals, kept = item_totals(row.base), kept_in(row.base, self.problem.min_count)
        sums = header_text({other: totals[other] for other in in_order(totals, list(sheet.header))})
        rare = [other for other in in_order(totals, list(sheet.header)) if other not in kept]
        caption = (
            f"Read upwards from each node of {item}, with that node's count. "
            f"The paths add up to {sums}"
            + (f", so strike out {in_words(rare)}. " if rare else ", and all of it stays. ")
            + _what_the_tree_gives(item, row)
        )
        parts = [tree_picture(as_tree(sheet.header, sheet.tree), item=item)]
        if row.tree:
            parts.append(views.nodes_picture(row.tree, list(sheet.header), f"Given {item}"))
        filled = table(GROWTH_HEADINGS, [[chips([item]), *views.row_view(row)]])
        return Scene(f"Mine {item}", caption, [*parts, below(filled)])


def _what_the_tree_gives(item: str, row: Row) -> str:
    if not row.tree:
        return f"Nothing is left, so {item} alone is the only pattern."
    if len(leaves_of(row.tree)) == 1:
        return (
            f"The tree is one path, so each combination of its items makes a pattern with {item}."
        )
    return (
        "The tree branches, so a combination need not be frequent. Mine it in turn: add up an "
        f"item's nodes, then look at what stands above them. Put {item} with each find."
    )


def _table(sheet: Sheet) -> Html:
    rows = [[chips([item]), *views.row_view(row)] for item, row in sheet.rows.items()]
    return table(GROWTH_HEADINGS, rows)
