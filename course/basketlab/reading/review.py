"""A last look at the baskets: what to tell the user, and what is too odd to accept unasked."""

import re
import unicodedata
from collections import defaultdict

from basketlab.errors import BasketlabError
from basketlab.notation import counted
from basketlab.reading.cells import is_number
from basketlab.reading.columns import Column, with_role, without
from basketlab.reading.layouts import LAYOUTS
from basketlab.reading.options import Options
from basketlab.reading.plan import Plan
from basketlab.reading.table import Table
from basketlab.reading.wording import quoted
from basketlab.structures import Itemset


def reviewed(
    baskets: list[Itemset], items: list[str], table: Table, plan: Plan, options: Options
) -> str:
    """How the baskets were read, in words that complete "Read the file as ..."."""
    if not items:
        raise BasketlabError(f"There are no items in {_titles(plan.item)}.")
    if not (options.layout or options.basket or options.separator or options.item_separator):
        _refuse_oddities(baskets, items, table, plan)
    empty = len(baskets) - sum(map(bool, baskets))
    size = counted(len(baskets), "basket") + (f" ({empty:,} empty)" if empty else "")
    details = ", ".join(filter(None, [table.grid.form, "" if table.names else "no header"]))
    layout = LAYOUTS[plan.layout].described + (f" ({details})" if details else "")
    lines = [
        f"{layout}: {size}, {counted(len(items), 'different item')}.",
        *_columns_used(table, plan),
        f"The first basket holds {quoted(sorted(baskets[0]), 5)}.",
        *table.notes,
        *_cautions(items, table, plan),
    ]
    return "\n  ".join(lines)


def _titles(columns: list[Column]) -> str:
    return f"column{'s' * (len(columns) > 1)} {quoted([column.title for column in columns], 4)}"


def _columns_used(table: Table, plan: Plan) -> list[str]:
    unused = without(table.columns, plan.item + plan.basket)
    parts = [
        f"Baskets by {_titles(plan.basket)}." if plan.basket else "",
        f"Items from {_titles(plan.item)}." if table.names or plan.layout == "long" else "",
        f"Left out {_titles(unused)}." if unused else "",
        f"Took {plan.padding!r} for padding." if plan.padding else "",
    ]
    return [" ".join(filter(None, parts))] if any(parts) else []


def _refuse_oddities(baskets: list[Itemset], items: list[str], table: Table, plan: Plan) -> None:
    if plan.layout in ("onehot", "attributes"):
        return
    if len(baskets) > 1 and max(map(len, baskets)) == 1:
        advice = (
            "basket= with the column that groups the rows"
            if plan.layout == "long"
            else "separator= with the character between the items"
        )
        raise BasketlabError(
            f"Read as {LAYOUTS[plan.layout].described}, no basket has two items "
            f'({quoted(items, 3)}). Pass {advice}, or layout="{plan.layout}" if that is right.'
        )
    marks = "".join({";", "|", "\t"} - {table.grid.separator})
    unsplit = [item for item in items if re.search(rf"""^[\[{{][^\]}}]*$|^'.*'$|[{marks}]""", item)]
    if plan.layout == "lines" and len(unsplit) > len(items) / 4:
        raise BasketlabError(
            f"Items such as {quoted(unsplit, 2)} look like parts of lists. Pass separator= and "
            'item_separator=, or layout="lines" if they are right.'
        )


def _cautions(items: list[str], table: Table, plan: Plan) -> list[str]:
    """What was kept as it stands, though it may not be what the user wants."""
    spellings = defaultdict(list)
    for item in items:
        if not is_number(item):
            folded = unicodedata.normalize("NFKC", item).casefold()
            spellings[re.sub(r"[\s.'’‘\-–—]", "", folded)].append(item)
    alike = [group for group in spellings.values() if len(group) > 1]
    cautions = []
    if alike:
        more = f", as are {counted(len(alike) - 1, 'more such group')}" if alike[1:] else ""
        cautions.append(f"{quoted(alike[0], 3)} look alike but are different items{more}.")
    if broken := [item for item in items if "\n" in item]:
        cautions.append(f"{quoted(broken, 1)} runs over a line end. Is a quotation mark astray?")
    if errors := [item for item in items if re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", item)]:
        cautions.append(f"{quoted(errors)}: a spreadsheet error, which counts as an item.")
    if not plan.basket and any(
        not key.distinct and key.values
        for key in with_role(table.columns, "basket")
        if key not in plan.item
    ):
        cautions.append("Each row is a basket, though ids repeat. Pass basket= to join such rows.")
    return cautions
