"""One search, from numbered baskets to itemsets."""

from collections.abc import Callable
from itertools import accumulate
from math import inf

import numpy as np

from basketlab.mining.arguments import KINDS, Request
from basketlab.mining.encoding import Encoded
from basketlab.mining.itemsets import Itemsets
from basketlab.mining.kernels import tables
from basketlab.mining.kernels.bitsets import search_bits
from basketlab.mining.kernels.compiling import Array
from basketlab.mining.kernels.records import Search, expand, measure
from basketlab.mining.kernels.splitting import search_rows
from basketlab.mining.kernels.tables import Rows, Table
from basketlab.mining.running import Harvest, Output, in_threads

LARGE = 1 << 18  # items in a table or a result: enough to be worth sharing out finely
BYTES_PER_ITEMSET = 12  # its count, and where its items start
MARGIN = 128  # elements; enough to keep two arrays off one cache line


def search(
    data: Encoded, min_count: int, request: Request, most: float = inf, sparse: bool | None = None
) -> Itemsets:
    """The itemsets that reach `min_count`. Raises `Enough` as soon as there are over `most`.

    `sparse` overrides the choice of the method that the search starts with.
    """
    frequent = _commonest_first(data, min_count)
    table = _table_of(data, frequent)
    search_part = _method_for(table, sparse)

    def fill(branches: Array, out: Array, stop: Array) -> tuple[Array, bool]:
        chosen, free = _apart(len(frequent), np.uint32), _apart(len(frequent), np.uint32)
        used, full = _apart(1, np.int64), _apart(1, np.bool_)
        kind = KINDS.index(request.kind)
        state = Search(min_count, request.max_size, kind, chosen, free, out, used, full, stop)
        search_part(state, branches)
        return out[: used[0]], not full[0]

    def weigh(records: Array) -> Output:
        n_itemsets, n_items = measure(records, request.max_size)
        expanded = BYTES_PER_ITEMSET * n_itemsets + records.itemsize * n_items
        return Output(records, n_itemsets, n_items, records.nbytes + expanded)

    harvest = Harvest(fill, weigh, "itemsets", _advice(min_count, request), most)
    rows, counts = _expanded(harvest.run(_dealt(table), request.threads), request)
    labels = [data.labels[number] for number in frequent.tolist()]
    return Itemsets(rows, counts, labels, data.labels, data.n_baskets, min_count, request)


def _apart(length: int, dtype: type) -> Array:
    """Zeros with a margin. Threads that write to neighbouring bytes slow each other down."""
    return np.zeros(length + 2 * MARGIN, dtype)[MARGIN:-MARGIN]


def _commonest_first(data: Encoded, min_count: int) -> Array:
    """The frequent items. Ties go by name, since the order within a set differs from run to run."""
    numbers = np.flatnonzero(data.counts >= min_count)
    names = [str(data.labels[number]) for number in numbers.tolist()]
    by_name = numbers[sorted(range(len(names)), key=names.__getitem__)]
    return by_name[np.argsort(-data.counts[by_name].astype(np.int64), kind="stable")]


def _table_of(data: Encoded, frequent: Array) -> Table:
    names = np.arange(len(frequent), dtype=np.uint32)
    new_number = np.full(len(data.labels), tables.DROPPED, np.uint32)
    new_number[frequent] = names
    return Table(tables.renumber(data.rows, new_number), names, data.counts[frequent], len(names))


def _method_for(table: Table, sparse: bool | None) -> Callable[[Search, Array], None]:
    """A function that searches some branches of the table, in the way that suits its density."""
    n_rows, n_items = len(table.rows.starts) - 1, len(table.names)
    if tables.is_sparse(table.rows, n_items) if sparse is None else sparse:
        holders = tables.transpose(table.rows, n_items)
        in_order = table._replace(rows=tables.transpose(holders, n_rows))
        return lambda state, branches: search_rows(state, in_order, holders, branches)
    columns = tables.as_bits(table.rows, n_items)
    return lambda state, branches: search_bits(state, table, columns, branches, 0, 0)


def _dealt(table: Table) -> list[Array]:
    """The branches, dealt like cards into parts that take about equally long.

    The parts do not depend on the machine, so neither does the order of the result.
    """
    size = len(table.rows.items)
    n_parts = 64 if size > 4 * LARGE else 16 if size > LARGE // 4 else 4
    branches = np.arange(table.n_candidates)[::-1]
    return [branches[first::n_parts].copy() for first in range(min(n_parts, len(branches)))]


def _expanded(parts: list[Output], request: Request) -> tuple[Rows, Array]:
    """The itemsets that the records stand for, and their counts."""
    first_rows = [0, *accumulate(int(part.found) for part in parts)]
    first_items = [0, *accumulate(int(part.n_items) for part in parts)]
    rows = Rows(np.zeros(first_rows[-1] + 1, np.int64), np.empty(first_items[-1], np.uint32))
    counts = np.empty(first_rows[-1], np.uint32)

    def expand_part(n: int) -> None:
        expand(parts[n].written, request.max_size, rows, counts, first_rows[n], first_items[n])

    in_threads(expand_part, range(len(parts)), request.threads if len(rows.items) > LARGE else 0)
    return rows, counts


def _advice(min_count: int, request: Request) -> str:
    threshold = "min_support" if request.min_support else "min_count"
    now = request.min_support or min_count
    if request.top_k:
        return f"Lower top_k, or raise {threshold} above {now}."
    fewer = {
        "all": ', top_k or kind="closed"',
        "closed": ', top_k or kind="maximal"',
        "maximal": "",
    }
    return f"Raise {threshold} above {now}, or ask for fewer with max_size{fewer[request.kind]}."
