"""`basketlab demo`."""

import csv

from basketlab_grader.marking import Marker, Unconfined


def test_from_a_canvas_zip_to_the_filled_csv_where_nothing_confines(
    basketlab, tmp_path, monkeypatch
):
    mark = Marker.mark

    def mark_as_on_windows(marker, jobs):
        if marker.confined:
            raise Unconfined("Student code cannot be confined on this machine.")
        return mark(marker, jobs)

    monkeypatch.setattr(Marker, "mark", mark_as_on_windows)
    result = basketlab("demo", "--students", 7, "--lesson", "01", "--no-open", cwd=tmp_path)
    assert result.exit_code == 0, result.output
    root = tmp_path / "demo_course"
    _, _, *rows = csv.reader((root / "canvas/grades-filled.csv").read_text().splitlines())
    *marks, absent = [row[-1] for row in rows]
    assert (len(marks), absent) == (7, "")
    assert {"100", "0"} < set(marks)
    for expected in ("ran unconfined", "Lost points on", "Feedback:", "printout.pdf", "LATE"):
        assert expected in result.output
    assert "What to reteach" in (root / "report.html").read_text("utf-8")
    assert "\nconfined = false" not in (root / "course.toml").read_text("utf-8")


def test_it_keeps_out_of_a_real_course(basketlab, course):
    result = basketlab("demo", course.root, "--no-open")
    assert (result.exit_code, "holds other files" in result.output) == (1, True)
    assert not (course.root / "submitted").exists()
