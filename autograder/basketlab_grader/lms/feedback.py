"""The feedback pages as one zip, named so that the LMS gives each to its student."""

import io
import zipfile
from dataclasses import dataclass

from basketlab.errors import BasketlabError
from basketlab_grader.lms.platforms import BY_NAME
from basketlab_grader.lms.standing import Standing


@dataclass(frozen=True)
class FeedbackZip:
    content: bytes
    pages: int
    advice: str
    left_out: list[str]


def feedback_zip(assignment: str, standings: list[Standing]) -> FeedbackZip:
    pages = [(each, each.result.page) for each in standings if each.result and each.result.page]
    if not pages:
        raise BasketlabError(f"{assignment} has no feedback yet: run `basketlab grade` first.")
    uploadable = [(each, page) for each, page in pages if each.origin.prefix]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for each, page in uploadable or pages:
            prefix = each.origin.prefix or f"{each.student}_"
            archive.writestr(f"{prefix}{assignment}_feedback.html", page.read_bytes())
    platform = BY_NAME[(uploadable or pages)[0][0].origin.platform.lower()]
    left_out = [f"{each}: {page}" for each, page in pages if uploadable and not each.origin.prefix]
    return FeedbackZip(
        buffer.getvalue(), len(pages) - len(left_out), platform.feedback_advice, left_out
    )
