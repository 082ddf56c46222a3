"""`basketlab release`"""

import click


@click.command()
@click.argument("assignments", metavar="[ASSIGNMENT...]", nargs=-1)
def command(assignments: tuple[str, ...]) -> None:
    """Write the students' notebooks, pack and wheel into release/.

    It first proves that each master gets full marks and each blank copy none. The pack holds
    every lesson that has been released so far.
    """
    from basketlab_grader.course import here

    course = here()
    chosen = course.chosen(assignments)

    from basketlab_grader.course.files import files_in
    from basketlab_grader.course.masters import graded_cells, notebook_in
    from basketlab_grader.publishing.release import release
    from basketlab_grader.publishing.student_project import PACK, wheel_name

    set_aside = release(course, chosen)
    for assignment in chosen:
        cells = graded_cells(notebook_in(course.release(assignment))).values()
        points = sum(meta.get("points", 0) for meta in cells)
        click.echo(f"release/{assignment}: {points:g} points")
        if extras := files_in(course.master(assignment).parent).keys() - {f"{assignment}.ipynb"}:
            click.echo(f"  Students also get {', '.join(sorted(extras))}, from beside the master.")
        for task in (meta["grade_id"] for meta in cells if meta.get("task")):
            click.echo(f"  Students see all the text of {task}, as it is a task and not an answer.")
    click.echo("Each master gets full marks, and each blank copy none.")
    for folder in set_aside:
        click.echo(f"An earlier copy that differs is kept in {folder.relative_to(course.root)}.")
    if shown := [name for name in course.released if name in course.settings.solutions]:
        click.echo(f"Students can see the model answers of {', '.join(shown)}.")
    click.echo(f"Give students release/{PACK}, which holds {', '.join(course.released)}.")
    click.echo(f"On Colab they need only the notebook and release/{wheel_name()}.")
