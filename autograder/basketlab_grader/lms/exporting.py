"""The three things that `export` writes."""

import re
from collections.abc import Sequence
from pathlib import Path

from basketlab.errors import BasketlabError
from basketlab.text import decoded
from basketlab_grader.course import Course
from basketlab_grader.course.configuration import checked_config
from basketlab_grader.grading.terminal import listed, say
from basketlab_grader.lms import marks
from basketlab_grader.lms.feedback import feedback_zip
from basketlab_grader.lms.filling import Wishes, fill
from basketlab_grader.lms.standing import OUT_OF_DATE, Classes, standings
from basketlab_grader.lms.telling import tell_filling
from basketlab_grader.writing import write_whole


def classes_of(course: Course, typed: Sequence[str]) -> Classes:
    """Where the class stands on the named assignments, or else on all that are handed in."""
    checked_config(course.root)
    names = course.chosen(typed) if typed else list(filter(course.students, course.released))
    classes = {name: standings(course, name) for name in names}
    if not any(each.result for found in classes.values() for each in found):
        step = "grade" if any(map(course.students, names)) else "collect"
        what = " or ".join(names) or "this course"
        stale = any(OUT_OF_DATE in each.held for found in classes.values() for each in found)
        state = (
            f"The marks for {what} are out of date"
            if stale
            else f"There are no marks for {what} yet"
        )
        raise BasketlabError(f"{state}: run `basketlab {step}` first.")
    notes = [
        f"{name}, {each}: {note}"
        for name, found in classes.items()
        for each in found
        for note in (each.result.attention if each.result and not each.held else [])
    ]
    listed("Needs attention", notes)
    return classes


def export_marks(classes: Classes, output: Path, per_exercise: bool) -> None:
    earlier = decoded(output.read_bytes()).strip() if output.is_file() else ""
    if earlier and not re.match(r"\W*student\W+assignment\b", earlier):
        raise BasketlabError(
            f"{output} is not a file of marks from basketlab, and would be lost. To fill in your "
            "LMS's file, name it with --into; otherwise give another -o."
        )
    rows = list(marks.per_exercise(classes) if per_exercise else marks.totals(classes))
    write_whole(output, marks.as_csv(rows))
    held = [f"{name}, {x}: {x.held}" for name, found in classes.items() for x in found if x.held]
    listed("No final mark yet", held)
    say(f"Wrote {len(rows) - 1} rows to {output}.")


def export_into(classes: Classes, source: Path, output: Path | None, wishes: Wishes) -> list[str]:
    """Returns the assignments that were filled in."""
    output = output or source.with_stem(f"{source.stem}-filled")
    if output.exists() and output.samefile(source):
        raise BasketlabError(f"{source} is your record of the marks as they were; give another -o.")
    content, fillings = fill(source, classes, wishes)
    write_whole(output, content)
    for filling in fillings:
        tell_filling(filling)
    filled = [filling.assignment for filling in fillings]
    listed("Not in this file (see --column)", [name for name in classes if name not in filled])
    say(f"Wrote {output}.")
    return filled


def export_feedback(classes: Classes, output: Path) -> None:
    """An LMS takes one assignment's feedback at a time, so several make a zip each."""
    for name, found in classes.items():
        path = output if len(classes) == 1 else output.with_stem(f"{output.stem}-{name}")
        doubtful = [each for each in found if each.result and not each.is_sound]
        listed("No page yet", [f"{each}: {each.held}" for each in doubtful])
        if doubtful and not any(each.is_sound for each in found):
            continue
        packed = feedback_zip(name, [each for each in found if each.is_sound])
        write_whole(path, packed.content)
        listed("Did not come through the LMS, so send these yourself", packed.left_out)
        say(f"Wrote {packed.pages} feedback pages to {path}. {packed.advice}")
