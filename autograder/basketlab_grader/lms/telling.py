"""What `collect` and `export` tell the instructor."""

from basketlab_grader.grading.outcome import shown
from basketlab_grader.grading.terminal import listed, say
from basketlab_grader.lms.collecting import Collection
from basketlab_grader.lms.filling import Filling
from basketlab_grader.lms.recognising import PLAIN


def tell_collection(done: Collection, assignment: str, has_due_date: bool) -> None:
    def who(student: str) -> str:
        name = done.register.name_of(student)
        return f"{name} ({student})" if name else student

    source = "plain notebooks" if done.platform == PLAIN.name else f"a {done.platform} download"
    counts = {"new": done.new, "replaced": done.replaced, "unchanged": done.unchanged}
    summary = ", ".join(f"{len(students)} {kind}" for kind, students in counts.items() if students)
    if done.students:
        say(f"Collected {assignment} from {source}: {summary}.")
    if done.platform == PLAIN.name and done.new:
        say(f"The new students are {', '.join(done.new)}.")
    if done.assumed_zone:
        say(f"Its times name no zone, and were read as {done.assumed_zone} (see --timezone).")
    if has_due_date and done.untimed:
        say(f"{len(done.untimed)} came with no time, so no late penalty applies to them.")
    shelf = done.register.folder / "replaced"
    listed(f"Replaced (the earlier work is in {shelf})", [who(each) for each in done.replaced])
    listed(
        "Marked LATE, with no time, so any penalty is for the LMS to apply",
        [who(each) for each in done.late],
    )
    listed("To note", [f"{who(student)}: {note}" for student, note in done.notes])
    lines = []
    for each in done.unplaced:
        empty_handed = each.student and each.student not in done.students
        lines.append(
            f"{each.file} {each.why}"
            + (f"; nothing was collected for {who(each.student)}" if empty_handed else "")
        )
    listed("Not placed", lines)


def tell_filling(done: Filling) -> None:
    scale = (
        f"scaled to {shown(done.out_of)} points"
        if done.out_of
        else "NOT scaled, as the file does not give the column's points (see --out-of)"
    )
    say(f"{done.assignment}: {done.filled} marks in {done.heading!r}, {scale}.")
    listed("Changed", done.changed)
    listed("Matched nobody (see --match)", done.strangers)
    listed("Left as they were", done.held)
    listed("Handed nothing in, and left blank (see --missing)", done.missing)
    listed("Handed nothing in, and given 0", done.zeroed)
    listed("Marked LATE in Canvas, with nothing taken off here", done.late)
