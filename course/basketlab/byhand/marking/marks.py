"""What marking one part of a sheet comes to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from basketlab.byhand.typed.lines import Unreadable

Place = tuple[str, ...]  # an item of the header, a node's path, or a row's item and column


class Fault(NamedTuple):
    """`reason` is in terms of the baskets, and leaves the right entry for the learner to find."""

    place: Place
    reason: str
    problem: Unreadable | None = None


def unreadable(problem: Unreadable, place: Place = ()) -> Fault:
    return Fault(place, str(problem), problem)


@dataclass
class Marks:
    """`order` is the item order under which the part was judged."""

    earned: float
    out_of: int
    order: list[str]
    faults: list[Fault] = field(default_factory=list)
    followed: list[Place] = field(default_factory=list)  # right only given an earlier slip

    @property
    def share(self) -> float:
        return max(self.earned, 0) / self.out_of if self.out_of else 1

    def charge(self, fault: Fault) -> None:
        """Add a fault that belongs to no one of the parts which are asked for."""
        self.out_of += 1
        self.faults.append(fault)
