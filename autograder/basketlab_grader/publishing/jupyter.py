"""Opening a learner's folder in JupyterLab, without nbgrader's menus for instructors."""

import os
from pathlib import Path

from basketlab_grader.course.masters import assignments_in, notebook_in

STUDENT_SETTINGS = Path(__file__).with_name("student_lab")


def lesson_to_open(folder: Path) -> Path:
    """Of the notebooks that Jupyter has opened, the one saved last; else the first lesson."""
    notebooks = [notebook_in(folder / lesson) for lesson in assignments_in(folder)]
    begun = [path for path in notebooks if (path.parent / ".ipynb_checkpoints").is_dir()]
    return max(begun, key=os.path.getmtime, default=notebooks[0])


def open_lab(folder: Path, notebook: Path) -> None:
    """Serve the folder until the learner stops the server."""
    earlier = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH")])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join([str(STUDENT_SETTINGS), *earlier])
    from jupyterlab.labapp import LabApp

    start = f"/lab/tree/{notebook.relative_to(folder).as_posix()}"
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url={start}",
            "--allow-root",  # containers often have no other user
        ]
    )
