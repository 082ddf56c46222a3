"""One search, from numbered baskets to itemsets."""

from collections.abc import Callable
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
from basketlab.mining.running import Harvest, dealt, in_threads

WORTH_THREADS = 1 << 19  # items to write


def search(data: Encoded, min_count: int, request: Request, most: float = inf) -> Itemsets:
    """The itemsets that reach `min_count`. Raises `Enough` as soon as there are `most` of them."""
    frequent = _commonest_first(data, min_count)
    search_part = _method_for(_table_of(data, frequent))

    def fill(branches: Array, out: Array, stop: Array) -> tuple[Array, bool]:
        chosen, free = np.empty((2, len(frequent)), np.uint32)
        used, full = np.zeros(1, np.int64), np.zeros(1, np.bool_)
        kind = KINDS.index(request.kind)
        state = Search(min_count, request.max_size, kind, chosen, free, out, used, full, stop)
        search_part(state, branches)
        return out[: used[0]], not full[0]

    def weigh(records: Array) -> tuple[float, float]:
        n_itemsets, n_items = measure(records, request.max_size)
        return n_itemsets, records.nbytes + 12 * n_itemsets + 4 * n_items

    harvest = Harvest(fill, weigh, "itemsets", _advice(min_count, request), most)
    rows, counts = _expanded(harvest.run(dealt(len(frequent)), request.threads), request)
    labels = [data.labels[number] for number in frequent.tolist()]
    return Itemsets(rows, counts, labels, data.labels, data.n_baskets, min_count, request)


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


def _method_for(table: Table) -> Callable[[Search, Array], None]:
    """A function that searches some branches of the table, in the way that suits its density."""
    n_rows, n_items = len(table.rows.starts) - 1, len(table.names)
    if tables.is_sparse(table.rows, n_items):
        holders = tables.transpose(table.rows, n_items)
        in_order = table._replace(rows=tables.transpose(holders, n_rows))
        return lambda state, branches: search_rows(state, in_order, holders, branches)
    columns = tables.as_bits(table.rows, n_items)
    return lambda state, branches: search_bits(state, table, columns, branches, 0, 0)


def _expanded(parts: list[Array], request: Request) -> tuple[Rows, Array]:
    """The itemsets that the records stand for, and their counts."""
    sizes = [(0.0, 0.0)] + [measure(records, request.max_size) for records in parts]
    offsets = np.cumsum(sizes, axis=0).astype(np.int64).tolist()
    n_itemsets, n_items = offsets[-1]
    rows = Rows(np.zeros(n_itemsets + 1, np.int64), np.empty(n_items, np.uint32))
    counts = np.empty(n_itemsets, np.uint32)

    def expand_part(number: int) -> None:
        expand(parts[number], request.max_size, rows, counts, *offsets[number])

    if n_items > WORTH_THREADS:
        in_threads(expand_part, range(len(parts)), request.threads)
    else:
        for number in range(len(parts)):
            expand_part(number)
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
