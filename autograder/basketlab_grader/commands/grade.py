"""`basketlab grade`"""

import click

from basketlab.errors import BasketlabError


@click.command()
@click.argument("assignments", nargs=-1, metavar="[ASSIGNMENT]...")
@click.option("--force", is_flag=True, help="Also run work that has not changed.")
def command(assignments: tuple[str, ...], force: bool) -> None:
    """Mark what was handed in, and write the feedback.

    Fills gradebook.db, autograded/ and feedback/. Manual marks, comments, extra credit and late
    penalties are kept.
    """
    from basketlab_grader.course import here
    from basketlab_grader.course.configuration import checked_config
    from basketlab_grader.grading.run import grade
    from basketlab_grader.grading.summary import show_results

    course = here()
    checked_config(course.root)
    chosen = course.chosen(assignments)
    handed_in = [assignment for assignment in chosen if course.students(assignment)]
    if not handed_in:
        raise BasketlabError(
            f"There is nothing to grade in submitted/<student>/{_one(chosen)}/: "
            "`basketlab collect` puts work there."
        )
    faults = []
    for assignment in chosen if assignments else handed_in:
        try:
            ran = grade(course, [assignment], force)
            show_results(course, assignment, ran[assignment])
        except BasketlabError as error:  # one lesson's fault does not hold up the others
            faults.append(str(error))
    if faults:
        raise BasketlabError("\n".join(dict.fromkeys(faults)))


def _one(assignments: list[str]) -> str:
    return assignments[0] if len(assignments) == 1 else "<assignment>"
