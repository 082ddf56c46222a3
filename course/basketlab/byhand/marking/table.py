"""The table: a share for each cell, on whichever fair grounds suit the learner best."""

from basketlab.byhand.marking import reasons
from basketlab.byhand.marking.header import following_header, worth_of
from basketlab.byhand.marking.marks import Fault, Marks, unreadable
from basketlab.byhand.marking.row import Grounds, RowMarker, says_nothing
from basketlab.byhand.marking.tree import is_substantial
from basketlab.byhand.problem import Nodes, Problem
from basketlab.byhand.typed.table import TypedRow, TypedTable
from basketlab.byhand.writing import COLUMNS
from basketlab.paths import base_in


def mark_table(
    problem: Problem,
    table: TypedTable,
    header: dict[str, int],
    tree: Nodes,
    tree_marks: Marks,
    settled_by: str,
) -> Marks:
    """`settled_by` names the right earlier part, if any, whose tie order the table must keep."""
    order = tree_marks.order
    own = [tree] if is_substantial(tree, problem.tree(order)) else []
    valid = problem.valid_order(order)
    tried = [_on(Grounds(problem, valid, own, header), table)]
    if tried[0].share == 1:
        return tried[0]

    paths = [
        (above, item)
        for item, row in table.rows.items()
        for path, _ in row.base.likeliest or []
        for above in path
    ]
    by_itself = problem.valid_order(order, paths)
    if by_itself != valid:
        tried.append(_on(Grounds(problem, by_itself, [], header), table))
        if settled_by:
            tried[-1].charge(Fault((), reasons.OTHER_TIE_ORDER.format("table", settled_by)))
    if not problem.is_valid(list(header)) and (worth := worth_of(problem, list(header))):
        by_header = _on(Grounds(problem, list(header), own, header), table)
        tried.append(following_header(by_header, worth))
    return max(tried, key=lambda marks: marks.share)


def _on(grounds: Grounds, table: TypedTable) -> Marks:
    marks = Marks(0, 0, grounds.order)
    due = [item for item in reversed(grounds.order) if base_in(grounds.tree, item)]
    # A slip in the learner's own tree may leave one item without a base, and so without a row.
    lost = [
        item
        for item in due
        if any(not base_in(tree, item) for tree in grounds.others)
        and (item not in table.rows or says_nothing(item, table.rows[item]))
    ]
    if len(lost) == 1 and len(due) > 2:
        due.remove(lost[0])
        marks.followed.append(())
    else:
        lost = []
    marks.out_of = len(COLUMNS) * len(due)
    for item, row in table.rows.items():
        if item in lost:
            continue
        if item in grounds.order:
            _add_row(marks, grounds, item, row, is_due=item in due)
        elif not says_nothing(item, row) or any(row.patterns.readings):
            marks.charge(Fault((item,), reasons.no_row(grounds.problem, item)))
    for item in table.repeated:
        marks.charge(Fault((item,), f"{item} has two rows. The first is the one that was read."))
    missing = [item for item in due if item not in table.rows]
    if missing or marks.faults:  # a line that belongs to no row costs only what it leaves out
        marks.faults += map(unreadable, table.strays)
    if len(missing) > len(table.strays):  # or else they may be the lines that could not be read
        marks.faults += [Fault((item,), reasons.missing_row(item)) for item in missing]
    return marks


def _add_row(marks: Marks, grounds: Grounds, item: str, row: TypedRow, is_due: bool) -> None:
    """A row with nothing to work out, such as the top item's, can lose marks but not earn any."""
    cells = zip(COLUMNS, row.cells, RowMarker(grounds, item, row).marks(), strict=True)
    for column, cell, mark in cells:
        place = (item, column)
        if is_due:
            marks.earned += mark.credit
        if mark.state == "follows":
            marks.followed.append(place)
        elif mark.credit < 1:
            fault = unreadable(cell.problem, place) if cell.problem else Fault(place, mark.reason)
            if is_due:
                marks.faults.append(fault)
            else:
                marks.charge(fault)
