"""The header: a share for each frequent item with its count, and one for the order."""

from itertools import pairwise

from basketlab.byhand.marking import reasons
from basketlab.byhand.marking.marks import Fault, Marks, unreadable
from basketlab.byhand.problem import Problem, is_falling
from basketlab.byhand.typed.header import TypedHeader
from basketlab.byhand.working import NO_COUNT


def mark_header(problem: Problem, header: TypedHeader) -> Marks:
    marks = Marks(0, len(problem.frequent) + 1, list(header.counts))
    for unread in header.problems:
        place = (header.unread[unread],) if unread in header.unread else ()
        marks.faults.append(unreadable(unread, place))
    for item, count in header.counts.items():
        if item not in problem.frequent:
            marks.charge(Fault((item,), reasons.infrequent(problem, item)))
        elif count == problem.frequent[item]:
            marks.earned += 1
        elif item not in header.unread.values():
            marks.faults.append(Fault((item,), reasons.item_count(problem, item, count)))
    for item in header.repeated:
        marks.charge(Fault((item,), f"{item} is in the header twice."))
    missing = [item for item in problem.frequent if item not in header.counts]
    # An entry that cannot be read has most likely cost its share already.
    spoilt = len(problem.frequent) - int(marks.earned)
    marks.out_of += max(len(header.problems) - spoilt, 0)
    if not header.problems:  # or else the item may well be in what could not be read
        marks.faults += [Fault((), reasons.missing_item(problem, item)) for item in missing]
    if fault := _out_of_order(problem, header.counts):
        marks.faults.append(fault)
    elif worth_of(problem, marks.order):
        marks.earned += 1
    return marks


def _out_of_order(problem: Problem, counts: dict[str, int]) -> Fault | None:
    """An order that suits the learner's own counts stands, so a miscount is charged once."""
    own = {item: problem.counts[item] if n == NO_COUNT else n for item, n in counts.items()}
    if is_falling(counts, own):
        return None
    for first, second in pairwise(counts):
        if problem.counts[first] < problem.counts[second]:
            reason = f"{second} is in more baskets than {first}, so it cannot come after {first}."
            return Fault((second,), reason)
    return None


def worth_of(problem: Problem, order: list[str]) -> float:
    """How much of the marks can be had by work that follows a header in this order.

    All of them after a slip. Leaving out more items makes the rest easier, and earns less.
    """
    frequent, kept = len(problem.frequent), len(problem.frequent.keys() & order)
    if kept * 2 <= frequent:
        return 0
    return 1 if kept >= frequent - 1 else kept / frequent


def following_header(marks: Marks, worth: float) -> Marks:
    """The marks of work that was judged by the learner's wrong header, scaled by its worth."""
    marks.earned *= worth
    marks.followed.append(())
    if worth < 1:
        marks.faults.append(Fault((), reasons.SHORT_HEADER))
    return marks
