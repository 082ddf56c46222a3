"""`basketlab progress` on a self-learner's folder."""

import shutil

from grading.desk import WRONG_LIFT, A

from basketlab_grader.exercises import exercises_of
from basketlab_grader.exercises.cells import model_answer
from basketlab_grader.simulation import notebook_with


def test_it_leads_a_learner_through_a_lesson(basketlab, tmp_path, monkeypatch):
    basketlab("learn", "--no-open", cwd=tmp_path)
    folder = tmp_path / "my_lessons"
    for later in sorted(folder.glob("0*"))[2:]:
        shutil.rmtree(later)
    path = folder / A / f"{A}.ipynb"
    blank = path.read_text("utf-8")
    right = {exercise.name: model_answer(exercise) for exercise in exercises_of(A)}

    def progress(answers, cwd=tmp_path):
        path.write_text(notebook_with(blank, answers), "utf-8")
        return basketlab("progress", cwd=cwd).output

    said = progress({})
    assert said.count("not started") == 2
    assert "Next: write to_baskets" in said
    assert "Not here: 03_fp_tree, 04_fp_growth" in said

    copy = path.with_stem("second try")
    copy.write_text(notebook_with(blank, {"lift": WRONG_LIFT}), "utf-8")
    assert "marked: second try.ipynb, and not 01_measures.ipynb" in progress({})
    copy.unlink()

    said = progress(right | {"lift": WRONG_LIFT}, cwd=folder / A)
    assert f"{len(right) - 1} of {len(right)} exercises right" in said
    assert "Next: mend lift" in said
    assert "Your results are the confidence." in said
    assert "Your results are the confidence." in (folder / A / "feedback.html").read_text("utf-8")

    monkeypatch.setenv("BASKETLAB_START_METHOD", "spawn")  # as on Windows and macOS
    said = progress(right)
    assert said.splitlines()[0].endswith("done")
    assert "Next: write frequent_items" in said

    path.write_text("{", "utf-8")
    assert "Next: restore the notebook" in basketlab("progress", folder).output


def test_a_folder_without_lessons_gets_one_sentence(basketlab, tmp_path):
    done = basketlab("progress", tmp_path / "nowhere")
    assert done.exit_code == 1
    assert "There are no lessons in" in done.output
