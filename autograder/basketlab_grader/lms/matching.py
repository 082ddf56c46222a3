"""Which row of a grade file is which student's. Where two could be meant, neither is taken."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass

from basketlab.errors import BasketlabError
from basketlab_grader.lms.platform import Person
from basketlab_grader.lms.recognising import GradeFile, platform_named
from basketlab_grader.lms.standing import Standing


@dataclass(frozen=True)
class Matches:
    rows: dict[str, Person]
    strangers: dict[str, str]  # why each matches nobody


class _Index:
    """The people of a grade file, by one kind of label."""

    def __init__(
        self, people: list[Person], labels: Callable[[Person], Iterable[Hashable]]
    ) -> None:
        self._people = defaultdict(list)
        for person in people:
            for label in set(filter(None, labels(person))):
                self._people[label].append(person)

    def __getitem__(self, label: Hashable) -> list[Person]:
        return self._people.get(label, [])


class Roster:
    def __init__(self, file: GradeFile) -> None:
        self.platform, people = file.platform.name, file.layout.people
        self.has_keys = any(person.key for person in people)
        self._keys = _Index(people, lambda person: [_id(person.key)])
        self._ids = _Index(people, lambda person: map(_id, person.ids))
        self._mailboxes = _Index(people, lambda person: (_id(x.split("@")[0]) for x in person.ids))
        self._names = _Index(people, lambda person: [_name(person.name)])
        self._joined = _Index(people, lambda person: [_run_together(person.name)])

    def match(self, standings: list[Standing], given: Mapping[str, str]) -> Matches:
        """`given` is the instructor's word on whose row is whose; "" leaves a student out."""
        options = {
            each.student: self._told(each.student, given[each.student])
            if each.student in given
            else self._find(each)
            for each in standings
            if given.get(each.student) != ""
        }
        # A row that the instructor has given to one student is nobody else's.
        settled = {options[student][0] for student in given.keys() & options.keys()}
        for student in options.keys() - given.keys():
            options[student] = [] if settled & set(options[student]) else options[student]
        wanted = Counter(people[0] for people in options.values() if len(people) == 1)
        matches = Matches({}, {})
        for student, people in options.items():
            if not people:
                matches.strangers[student] = "is in no row"
            elif len(people) > 1:
                matches.strangers[student] = "could be " + " or ".join(map(str, people))
            elif wanted[people[0]] > 1:
                matches.strangers[student] = f"is one of several who could be {people[0]}"
            else:
                matches.rows[student] = people[0]
        return matches

    def _find(self, standing: Standing) -> list[Person]:
        origin = standing.origin
        if origin.platform == self.platform and self.has_keys:
            return self._keys[_id(origin.key)]
        if platform_named(origin.platform).keys_are_logins:
            return self._by_label(origin.key) or self._names[_name(standing.name)]
        # An LMS's own number means nothing anywhere else, and could be another student's id.
        return self._names[_name(standing.name)] or self._joined[_run_together(standing.name)]

    def _by_label(self, label: str) -> list[Person]:
        by_id = list(dict.fromkeys(self._ids[_id(label)] + self._keys[_id(label)]))
        return by_id or self._mailboxes[_id(label)] or self._names[_name(label)]

    def _told(self, student: str, label: str) -> list[Person]:
        people = self._by_label(label.lstrip("#"))
        if len(people) != 1:
            rows = "several rows" if people else "no row"
            raise BasketlabError(f"--match {student}={label} fits {rows} of the grade file.")
        return people


def _id(text: str) -> str:
    """Excel drops a number's leading zeros, and may add a separator or decimals."""
    text = unicodedata.normalize("NFC", text).casefold().lstrip("'")
    if number := re.fullmatch(r"(\d+|\d{1,3}(?:[,. \xa0]\d{3})+)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", number[1]).lstrip("0") or "0"
    return text


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", bare))


def _name(name: str) -> tuple[str, ...]:
    """The same for `Doe, Zoë` and `Zoe Doe`."""
    return tuple(sorted(_words(name)))


def _run_together(name: str) -> str:
    """As Canvas writes a name in its download."""
    return "".join(_words(name))
