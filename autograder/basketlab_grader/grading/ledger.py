"""One assignment's marks: from a record into the gradebook, and from there into a result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta

from basketlab_grader.course import Course
from basketlab_grader.course.configuration import checked_config
from basketlab_grader.grading import gradebook
from basketlab_grader.grading.gradebook import Grade, Gradebook, Submission
from basketlab_grader.grading.lateness import LatePolicy, time_in
from basketlab_grader.grading.outcome import Mark, StudentResult, shown
from basketlab_grader.grading.record import TIMESTAMP, Record
from basketlab_grader.grading.scheme import Question, Scheme

MOST_LATE = timedelta(days=180)  # beyond this, a slip in a date is likelier


@contextmanager
def ledger_of(course: Course, assignment: str) -> Iterator["Ledger"]:
    checked_config(course.root)
    with gradebook.opened(course.gradebook, assignment) as book:
        yield Ledger(course, assignment, book)


class Ledger:
    """Every route gets a student's marks from `settle`, which is why they all agree."""

    def __init__(self, course: Course, assignment: str, book: Gradebook) -> None:
        self.course, self.assignment, self.book = course, assignment, book
        self.scheme = Scheme(course, assignment, book)
        self._policy = LatePolicy(course)
        with book.transaction():
            for question in self.scheme.questions:
                book.set_max_score(question.cell, question.points)
            if due := course.settings.due_date(assignment):
                book.set_due(due)

    def record(self, student: str) -> Record | None:
        submission = self.book.submission(student)
        return Record.from_text(submission.record) if submission and submission.record else None

    def enter(self, student: str, record: Record) -> StudentResult:
        """Save what marking found, and the marks that follow from it."""
        with self.book.transaction():
            if before := self.record(student):
                outdated = self._outdate(student, before, record)
                record = replace(
                    record, outdated=outdated, worth=before.worth, reweighed=before.reweighed
                )
            self.book.save_record(student, record.to_text())
            return self._settled(student, record)

    def settle(self, student: str, record: Record) -> StudentResult:
        """Bring the student's rows up to date with manual marks, points and due dates."""
        with self.book.transaction():
            return self._settled(student, record)

    def _outdate(self, student: str, before: Record, record: Record) -> list[str]:
        """Flag in formgrader each manual mark whose answer or automatic mark has since changed."""
        submission = self.book.submission(student)
        assert submission is not None
        outdated = set(before.outdated)
        for question in self.scheme.questions:
            cell, name = question.cell, question.name
            grade = self.book.grade(submission, cell)
            rewritten = before.answers.get(name) != record.answers.get(name)
            rescored = grade.auto_score != self.scheme.auto_score(question, record)
            changed = rescored or (rewritten and before.work != record.work)
            if changed and grade.manual_score is not None:
                self.book.set_score(submission, cell, grade.auto_score, flag=True)
                outdated.add(cell)
        return sorted(outdated)

    def _settled(self, student: str, record: Record) -> StudentResult:
        submission = self.book.submission(student)
        assert submission is not None
        record = self._reweighed(student, submission, record)
        comments = self.book.comments(submission)
        attention = list(filter(None, [record.problem, record.doubt]))
        marks = []
        for question in self.scheme.questions:
            grade = self._scored(submission, question, record)
            if question.dropped:  # a manual mark stays in the gradebook, for if it is taken back
                continue
            mark = self._mark(question, grade, record, comments.get(question.name, ""))
            attention += _doubts(question, grade, record)
            if mark.waiting and not record.problem and self._was_not_found(question, record):
                attention.append(f"No cell holds the answer to {mark.name}: read the notebook.")
            marks.append(mark)
        result = StudentResult(
            student,
            self.assignment,
            marks,
            submission.name,
            repairs=record.repairs,
            problem=record.problem,
            attention=attention,
            reweighed=[q.name for q in self.scheme.questions if q.cell in record.reweighed],
        )
        return self._with_lateness(result, submission)

    def _reweighed(self, student: str, submission: Submission, record: Record) -> Record:
        """Flag each manual mark whose question has new points. Its old ones stay until resolved."""
        outdated = [c for c in record.outdated if self._is_flagged(submission, c)]
        worth, flagged = {}, []
        for question in self.scheme.questions:
            cell = question.cell
            worth[cell] = record.worth.get(cell, question.points)
            if worth[cell] == question.points or question.dropped:
                continue
            grade = self.book.grade(submission, cell)
            is_resolved = cell in record.reweighed and not grade.needs_manual_grade
            if grade.manual_score and not is_resolved:
                self.book.set_score(submission, cell, grade.auto_score, flag=True)
                flagged.append(cell)
            else:
                worth[cell] = question.points
        updated = replace(record, worth=worth, reweighed=flagged, outdated=outdated)
        if updated != record:
            self.book.save_record(student, updated.to_text())
        return updated

    def _is_flagged(self, submission: Submission, cell: str) -> bool:
        return cell in self.book.max_scores and self.book.grade(submission, cell).needs_manual_grade

    def _was_not_found(self, question: Question, record: Record) -> bool:
        return self.scheme.released.is_answer(question.cell) and question.cell not in record.answers

    def _scored(self, submission: Submission, question: Question, record: Record) -> Grade:
        grade = self.book.grade(submission, question.cell)
        score = self.scheme.auto_score(question, record)
        if grade.manual_score is None:
            flag = score is None
        else:
            doubted = [*record.outdated, *record.reweighed]
            flag = bool(grade.needs_manual_grade) and question.cell in doubted
        self.book.set_score(submission, question.cell, score, flag)
        return grade._replace(auto_score=score, needs_manual_grade=flag)

    def _mark(self, question: Question, grade: Grade, record: Record, comment: str) -> Mark:
        by_hand = grade.manual_score is not None
        score = grade.manual_score if by_hand else grade.auto_score
        extra = 0 if score is None else grade.extra_credit or 0  # as nbgrader adds them up
        return Mark(
            question.name,
            (score or 0.0) + extra,
            question.points,
            record.reports.get(question.name),
            record.answers.get(question.name, ""),
            comment,
            by_hand,
            waiting=score is None,
            extra_credit=extra,
            prose=self.scheme.released.is_prose(question.cell),
        )

    def _with_lateness(self, result: StudentResult, submission: Submission) -> StudentResult:
        folder = self.course.submitted(result.student, self.assignment)
        stamp = (folder / TIMESTAMP).read_bytes() if (folder / TIMESTAMP).is_file() else b""
        # Work that has been moved out of submitted/ keeps the time that it had.
        timestamp = time_in(stamp) if folder.is_dir() else submission.timestamp
        if stamp.strip() and timestamp is None:
            doubt = f"Its {TIMESTAMP} holds no time, so it may be late."
            result = replace(result, attention=[*result.attention, doubt])
        late = self._seconds_late(result.student, submission, timestamp)
        if late > MOST_LATE.total_seconds():
            doubt = f"It is over {MOST_LATE.days} days late: is the year of the due date right?"
            result = replace(result, attention=[*result.attention, doubt])
        penalty = submission.penalty
        if penalty is None or penalty == submission.own_penalty:
            points = result.raw_points
            penalty = self._policy.penalty(result.student, points, result.max_points, late)
            self.book.set_penalty(submission, penalty)
        return replace(result, timestamp=timestamp, seconds_late=late, penalty=penalty or 0)

    def _seconds_late(
        self, student: str, submission: Submission, timestamp: datetime | None
    ) -> float:
        """Also puts the time and any extension in `course.toml` where formgrader shows them."""
        due, granted = self.book.due, None
        own_due = self.course.settings.extensions_of(student).get(self.assignment)
        extension = submission.extension
        if own_due and due:
            extension = granted = own_due - due
        elif extension == submission.own_extension:  # ours, and taken out of course.toml since
            extension = None
        self.book.set_times(submission, timestamp, extension, granted)
        deadline = own_due or (due and due + (extension or timedelta()))
        return max(0, (timestamp - deadline).total_seconds()) if timestamp and deadline else 0


def _doubts(question: Question, grade: Grade, record: Record) -> list[str]:
    """What the instructor should look at in a mark that they gave by hand."""
    if grade.manual_score is None:
        return []
    name, changed = question.name, "before its answer or automatic mark changed"
    if question.cell in record.reweighed:
        points = f"{shown(record.worth[question.cell])} to {shown(question.points)}"
        also = f", and {changed}" if question.cell in record.outdated else ""
        return [
            f"{name} was marked by hand before its points went from {points}{also}. "
            "In formgrader, change the mark or press Resolve."
        ]
    if grade.manual_score > question.points:
        worth, given = shown(question.points), shown(grade.manual_score)
        return [f"{name} is worth {worth}, and its manual mark of {given} counts."]
    return [f"{name} was marked by hand {changed}."] if grade.needs_manual_grade else []
