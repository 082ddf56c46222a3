"""Files an LMS download as `submitted/<student>/<assignment>/`, and loses nothing."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import UTC, tzinfo
from itertools import count, takewhile
from pathlib import Path

from basketlab.errors import BasketlabError
from basketlab_grader.course import Course
from basketlab_grader.course.configuration import checked_config
from basketlab_grader.course.masters import notebook_in
from basketlab_grader.grading.gradebook import add_names
from basketlab_grader.grading.record import TIMESTAMP
from basketlab_grader.lms import archive
from basketlab_grader.lms.archive import Entry
from basketlab_grader.lms.clock import Clock, stamp_time
from basketlab_grader.lms.notebooks import ANOTHER_LESSON, Candidate, Sifter
from basketlab_grader.lms.platform import Download, Upload
from basketlab_grader.lms.recognising import PLAIN, recognise
from basketlab_grader.lms.register import Origin, Register, Unplaced
from basketlab_grader.writing import write_whole

LONGEST_ID = 60
SAMPLE = 9  # students whose work shows which lesson a download is of
Sent = list[tuple[Entry, Upload]]


@dataclass
class Collection:
    """What one run did. The lists hold student ids."""

    platform: str
    register: Register
    new: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    late: list[str] = field(default_factory=list)
    untimed: list[str] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)
    unplaced: list[Unplaced] = field(default_factory=list)
    assumed_zone: str = ""

    @property
    def students(self) -> list[str]:
        return sorted(self.new + self.replaced + self.unchanged)


def collect(
    course: Course,
    assignment: str,
    source: Path,
    lms: str | None = None,
    zone: tzinfo | None = None,
) -> Collection:
    """File each student's latest notebook. `lms` and `zone` override what the download implies."""
    checked_config(course.root)
    with archive.download(source) as entries:
        if not entries:
            raise BasketlabError(f"{source} holds no files.")
        clock = Clock(zone or course.settings.zone)
        safe = [entry for entry in entries if archive.LEAVES_THE_FOLDER not in entry.refusal]
        platform, uploads = recognise(
            Download(source.stem, safe, course.syllabus.lessons, clock), lms
        )
        collector = _Collector(course, assignment, platform.name)
        collector.done.assumed_zone = clock.assumed
        senders = collector.by_student(entries, uploads)
        collector.refuse_another_lessons(source, list(senders.values()))
        try:
            for student, sent in senders.items():
                collector.take(student, sent)
        finally:
            collector.finish()
    return collector.done


def student_id(key: str) -> str:
    """A name for a folder that is safe on any system, in nbgrader's patterns and in its pages."""
    return re.sub(r"[^\w.@-]+", "_", key)[:LONGEST_ID].strip("._-")


class _Collector:
    def __init__(self, course: Course, assignment: str, platform: str) -> None:
        self.course, self.assignment = course, assignment
        self.sifter = Sifter(course, assignment)
        self.register = Register.of(course.root, assignment)
        self.done = Collection(platform, self.register)

    def by_student(self, entries: list[Entry], uploads: dict[str, Upload]) -> dict[str, Sent]:
        # Two spellings of an id would be one folder on Windows and macOS.
        known = [
            *(path.name for path in self.course.root.glob("submitted/*")),
            *self.register.origins,
        ]
        spelling = {student.casefold(): student for student in known}
        sent: dict[str, Sent] = defaultdict(list)
        for entry in entries:
            upload = uploads.get(entry.name, Upload(""))
            if student := student_id(upload.key):
                sent[spelling.setdefault(student.casefold(), student)].append((entry, upload))
            elif not upload.paperwork:
                self.done.unplaced.append(Unplaced(entry.name, entry.refusal or "names no student"))
        return sent

    def refuse_another_lessons(self, source: Path, senders: list[Sent]) -> None:
        """One student may send the wrong notebook. If most did, it is the wrong download."""
        lessons: Counter[str] = Counter()
        for sent in (sample := senders[:SAMPLE]):
            found = [x for entry, upload in sent for x in self.sifter.sift(entry, upload)]
            reasons = {x.why for x in found if isinstance(x, Unplaced)}
            if not any(isinstance(x, Candidate) for x in found):
                lessons.update(why for why in reasons if why.startswith(ANOTHER_LESSON))
        for why, n_senders in lessons.most_common(1):
            if n_senders > max(2, len(sample) / 2):
                raise BasketlabError(
                    f"Most of {source} is work on {why.removeprefix(ANOTHER_LESSON)}, and not on "
                    f"{self.assignment}, so nothing was collected."
                )

    def take(self, student: str, sent: Sent) -> None:
        if clash := self._clash(student, [upload for _, upload in sent]):
            self.done.unplaced += [Unplaced(entry.name, clash) for entry, _ in sent]
            return
        work = [(entry, upload) for entry, upload in sent if not upload.paperwork]
        found = [x for entry, upload in work for x in self.sifter.sift(entry, upload)]
        if not work:
            found.append(Unplaced(sent[0][0].name, "is an attempt with no file"))
        self.done.unplaced += [
            replace(x, student=student) for x in found if isinstance(x, Unplaced)
        ]
        upload = sent[-1][1]
        origin = self.register.origins.setdefault(student, Origin(self.done.platform, upload.key))
        if self.done.platform != PLAIN.name:  # a notebook that came by e-mail keeps its LMS row
            origin.platform, origin.key = self.done.platform, upload.key
            origin.name = upload.name or origin.name
        if candidates := [x for x in found if isinstance(x, Candidate)]:
            self._file(student, origin, self._best(student, candidates))

    def finish(self) -> None:
        listed = {each.file for each in self.done.unplaced}
        earlier = [
            each
            for each in self.register.unplaced
            if each.student and each.file not in listed and each.student not in self.done.students
        ]
        self.register.unplaced = earlier + self.done.unplaced
        self.register.save()
        if self.course.gradebook.is_file():
            names = {student: origin.name for student, origin in self.register.origins.items()}
            add_names(self.course.gradebook, names)

    def _clash(self, student: str, uploads: list[Upload]) -> str:
        """Why these files cannot all be taken for this one student's, if they cannot."""
        names = {upload.name for upload in uploads if upload.name}
        if len(names) > 1 or len({upload.key.casefold() for upload in uploads}) > 1:
            return f"has the id {student}, as has a file with another name"
        before = self.register.origins.get(student)
        platforms = {self.done.platform, before.platform if before else PLAIN.name} - {PLAIN.name}
        return (
            f"has the id {student}, as has a student of another LMS" if len(platforms) > 1 else ""
        )

    def _best(self, student: str, candidates: list[Candidate]) -> Candidate:
        ranked = sorted(candidates, key=lambda candidate: candidate.rank, reverse=True)
        latest = ranked[0]
        # Work that was sent twice in a row was finished the first time.
        *_, best = takewhile(lambda each: each.content == latest.content, ranked)
        for other in candidates:
            earlier = (
                other.upload.time and latest.upload.time and other.upload.time < latest.upload.time
            )
            if other.content != best.content and not earlier:
                self.done.notes.append((student, f"took {best.file}, and not {other.file}"))
        if not best.readable:
            self.done.notes.append((student, f"{best.file} looks damaged"))
        return best

    def _file(self, student: str, origin: Origin, best: Candidate) -> None:
        folder = self.course.submitted(student, self.assignment)
        present = folder.is_dir() and any(folder.iterdir())
        same = origin.seen[-1:] == [best.digest]
        is_older = present and _is_older(best, origin, folder)
        if is_older and not same:
            self.done.unchanged.append(student)
            self.done.notes.append((student, f"kept the later work, and not {best.file}"))
            return
        if present and same:  # whatever the instructor has mended in it stays
            self.done.unchanged.append(student)
        else:
            if present and (folder / TIMESTAMP).exists() and not best.upload.time:
                lost = f"the new work has no time; to keep a late penalty, copy the old {TIMESTAMP}"
                self.done.notes.append((student, lost))
            if present:
                self._set_aside(student, folder)
            write_whole(notebook_in(folder), best.content)
            origin.seen.append(best.digest)
            (self.done.replaced if present else self.done.new).append(student)
        sent_again = present and same and best.file != origin.file and not is_older
        self._note_upload(student, origin, best, sent_again)

    def _note_upload(self, student: str, origin: Origin, best: Candidate, sent_again: bool) -> None:
        """Write the upload's time beside the work, and the rest of its details in the register.

        Sending the very same work again does not make it late.
        """
        folder, upload = self.course.submitted(student, self.assignment), best.upload
        time = f"{upload.time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC" if upload.time else ""
        is_new = time != origin.time and not sent_again
        if time and (is_new or not (folder / TIMESTAMP).exists()):
            write_whole(folder / TIMESTAMP, time.encode())
        origin.file, origin.time = best.file, time
        origin.late = upload.late and (origin.late or student not in self.done.unchanged)
        origin.prefix = upload.prefix or origin.prefix
        origin.serial = upload.serial or origin.serial
        if not (folder / TIMESTAMP).exists():
            self.done.untimed.append(student)
            if origin.late:
                self.done.late.append(student)

    def _set_aside(self, student: str, folder: Path) -> None:
        shelf = self.register.folder / "replaced" / student
        shelf.mkdir(parents=True, exist_ok=True)
        folder.rename(next(path for n in count(1) if not (path := shelf / str(n)).exists()))


def _is_older(candidate: Candidate, origin: Origin, folder: Path) -> bool:
    """Whether an old download is being collected after a newer one."""
    upload, stamp = candidate.upload, folder / TIMESTAMP
    filed = stamp_time(stamp.read_bytes()) if stamp.is_file() else None
    if upload.time and filed and upload.time != filed:
        return upload.time < filed
    if upload.serial and origin.serial and upload.serial != origin.serial:
        return upload.serial < origin.serial
    return candidate.digest in origin.seen and candidate.digest != origin.seen[-1]
