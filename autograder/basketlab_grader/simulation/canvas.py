"""The two files that Canvas would give an instructor for a simulated class."""

import csv
import io

from basketlab_grader.simulation.students import Simulated
from basketlab_grader.writing import zipped

FIRST_USER, FIRST_ATTACHMENT = 1001, 70001
OUT_OF = 100
UPLOADS_AGAIN, SENDS_A_ZIP, ADDS_A_PDF, IS_LATE = 1, 2, 5, 6  # places in the class


def user_ids(students: list[Simulated]) -> set[str]:
    return {str(FIRST_USER + number) for number in range(len(students))}


def canvas_download(students: list[Simulated], assignment: str) -> bytes:
    """With what every class has: somebody late, a second upload, a zip and a PDF."""
    files = {}
    for number, each in enumerate(students):
        late = "_LATE" if number == IS_LATE else ""
        sender = f"{each.student}{late}_{FIRST_USER + number}"
        again = "-1" if number == UPLOADS_AGAIN else ""
        name, content = f"{assignment}{again}.ipynb", each.notebook.encode()
        if number == SENDS_A_ZIP:
            name, content = "my work.zip", zipped({f"{assignment}/{name}": content})
        if number == ADDS_A_PDF:
            files[f"{sender}_{FIRST_ATTACHMENT + 2 * number + 1}_printout.pdf"] = b"%PDF-1.4\n"
        files[f"{sender}_{FIRST_ATTACHMENT + 2 * number}_{name}"] = content
    return zipped(files)


def canvas_grades(students: list[Simulated], assignment: str) -> bytes:
    """The empty gradebook, with one more student, who hands nothing in."""
    logins = [each.student for each in students] + [f"s{len(students) + 1:03}"]
    out = io.StringIO()
    rows = csv.writer(out)
    rows.writerow(["Student", "ID", "SIS Login ID", "Section", f"{assignment} (501)"])
    rows.writerow(["    Points Possible", "", "", "", f"{OUT_OF:.2f}"])
    rows.writerows([x, FIRST_USER + n, x, "Simulated", ""] for n, x in enumerate(logins))
    return out.getvalue().encode()
