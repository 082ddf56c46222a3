"""Typed ids that the instructor should look at. A personal table is only as personal as its id."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from basketlab.byhand.identity import ID_VARIABLE, normal_id
from basketlab.notation import listed

EXAMPLE_ID = "example-10"  # the model answers work its table, on which every known mistake shows


def id_problems(typed: Mapping[str, object], roster: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """A sentence for each student whose id is blank, shared, or not one that is theirs.

    `roster` has what else each student is known by, such as an LMS id or an email address.
    """
    ids = {student: normal_id(text) for student, text in typed.items()}
    known = {s: _known_by(s, roster.get(s, ())) for s in {**roster, **typed}}
    users, owners = defaultdict(list), defaultdict(list)
    for student, used in ids.items():
        users[used].append(student)
    for student, names in known.items():
        for name in names:
            owners[name].append(student)
    # After `collect` the roster may hold nothing but an LMS's own numbers, which no student sees.
    usable = 2 * sum(used in known[s] for s, used in ids.items()) >= sum(map(bool, ids.values()))

    def problem(student: str, used: str) -> str:
        if not used:
            return f"{ID_VARIABLE} is blank, so the personal table earned nothing."
        remarks = []
        if others := [other for other in users[used] if other != student]:
            remarks.append(f"was also used by {listed(others, 4)}")
        if used == EXAMPLE_ID:
            remarks.append("is that of the public model answers")
        elif used not in known[student] and owners[used]:
            remarks.append(f"belongs to {listed(owners[used], 4)}")
        elif used not in known[student] and (usable or not all(map(str.isdecimal, known[student]))):
            remarks.append("is not one that the roster gives to this student")
        return f'The typed id "{used[:40]}" {", and ".join(remarks)}.' if remarks else ""

    return {student: text for student, used in ids.items() if (text := problem(student, used))}


def _known_by(student: str, others: Iterable[str]) -> set[str]:
    names = [student, *filter(None, others)]
    return {normal_id(form) for name in names for form in (name, name.partition("@")[0])}
