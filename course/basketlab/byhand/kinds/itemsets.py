"""Marking an answer that is a list of itemsets with their counts."""

from collections.abc import Callable, Mapping

from basketlab.byhand.marking.cell_reasons import wrong_itemset
from basketlab.byhand.problem import Path, Problem, by_name
from basketlab.byhand.typed.asides import without_numbering, without_remarks
from basketlab.byhand.typed.entries import read_patterns
from basketlab.byhand.typed.lines import Unreadable, lines_of
from basketlab.byhand.typed.scanning import Token, scanner_for
from basketlab.byhand.working import NO_COUNT, Entries
from basketlab.byhand.writing import entry_text
from basketlab.judging.comparison import RIGHT, Verdict

Itemset = frozenset[str]

MOST_NOTES = 4


def spelt(items: Itemset) -> Path:
    return tuple(sorted(items, key=by_name))


def entries_of(counts: Mapping[Itemset, int]) -> Entries:
    return [(spelt(items), count) for items, count in counts.items()]


def mark_itemsets(
    problem: Problem,
    answer: object,
    due: Mapping[Itemset, int],
    why_not: Callable[[Itemset], str],
    why_missing: Callable[[Itemset], str],
) -> Verdict:
    """Mark a list of itemsets with their counts."""
    problems: list[Unreadable] = []
    scanner, lines = scanner_for(problem.items), lines_of(answer, problems)
    lines = [without_remarks(line, scanner) for line in without_numbering(lines, scanner)]
    try:
        tokens = [t for line in lines for t in (*scanner.scan(line), Token("stop", line))]
        written = read_patterns(tokens)
    except Unreadable as unreadable:
        problems.append(unreadable)
    if problems:
        return Verdict(0, [str(problems[0]), *problems[0].pointer])
    if not lines:
        return Verdict(0, blank=True)
    faults = []
    for items, count in written:
        if frozenset(items) not in due:
            faults.append(why_not(frozenset(items)))
        elif count == NO_COUNT and due[frozenset(items)]:
            faults.append(f"{entry_text(items)} needs its count: some basket holds all of it.")
        else:
            faults.append(wrong_itemset(problem, items, count, frequent=False))
    listed = {frozenset(items) for items, _ in written}
    faults = [*filter(None, faults), *(why_missing(s) for s in due if s not in listed)]
    return Verdict(0, faults[:MOST_NOTES]) if faults else RIGHT
