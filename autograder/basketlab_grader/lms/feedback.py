"""The feedback pages as one zip, named so that the LMS gives each to its student."""

from dataclasses import dataclass

from basketlab.errors import BasketlabError
from basketlab_grader.lms.recognising import platform_named
from basketlab_grader.lms.standing import Standing
from basketlab_grader.writing import zipped


@dataclass(frozen=True)
class FeedbackZip:
    content: bytes
    pages: int
    advice: str
    left_out: list[str]


def feedback_zip(assignment: str, standings: list[Standing]) -> FeedbackZip:
    """Where the LMS places pages by their names, those that it could not place are left out."""
    pages = [(each, each.result.page) for each in standings if each.result and each.result.page]
    if not pages:
        raise BasketlabError(f"{assignment} has no feedback yet: run `basketlab grade` first.")
    packed = [(each, page) for each, page in pages if each.origin.prefix] or pages
    files = {
        f"{each.origin.prefix or each.student + '_'}{assignment}_feedback.html": page.read_bytes()
        for each, page in packed
    }
    students = {each.student for each, _ in packed}
    left_out = [f"{each}: {page}" for each, page in pages if each.student not in students]
    platform = platform_named(packed[0][0].origin.platform)
    return FeedbackZip(zipped(files), len(files), platform.feedback_advice, left_out)
