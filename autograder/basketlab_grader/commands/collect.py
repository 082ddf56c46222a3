"""`basketlab collect`"""

from pathlib import Path

import click

from basketlab.errors import BasketlabError


@click.command()
@click.argument("assignment")
@click.argument("source", metavar="ZIP_OR_FOLDER", type=click.Path(path_type=Path))
@click.option(
    "--lms",
    metavar="NAME",
    help="Where the download is from, such as canvas, or plain.  [default: go by its file names]",
)
@click.option(
    "--timezone",
    metavar="ZONE",
    help="The zone of its times, such as Europe/Paris.  [default: the course's]",
)
def command(assignment: str, source: Path, lms: str | None, timezone: str | None) -> None:
    """File an LMS download, or a folder of notebooks, under submitted/.

    It takes each student's latest attempt and lists what it could not place. Work that it replaces
    is kept under collected/.
    """
    from basketlab_grader.course import here
    from basketlab_grader.lms.clock import zone_named
    from basketlab_grader.lms.collecting import collect
    from basketlab_grader.lms.telling import tell_collection

    course = here()
    assignment = course.assignment(assignment)
    done = collect(course, assignment, source, lms, zone_named(timezone) if timezone else None)
    tell_collection(done, assignment, course.settings.due_date(assignment) is not None)
    if not done.students:
        raise BasketlabError(f"{source} holds no student's notebook of {assignment}.")
