"""nbgrader's own way round: the exchange, and marking by hand in formgrader in a real browser."""

import csv
import getpass
import json
import os
import re

import pytest
from grading.desk import A, nbgrader
from lab import PATIENCE, chromium, jupyter
from playwright.sync_api import expect

from basketlab_grader.simulation import notebook_with
from basketlab_grader.writing import zipped

MARKUP = "<img src=x onerror=window.hacked=1>"


def exported(course, basketlab):
    basketlab("export", "-o", "marks.csv", cwd=course.root)
    (row,) = csv.DictReader((course.root / "marks.csv").read_text("utf-8-sig").splitlines())
    return row


@pytest.mark.skipif(os.name == "nt", reason="nbgrader's exchange does not run on Windows")
def test_release_fetch_submit_collect_and_feedback(desk, course, basketlab, tmp_path):
    exchange, home = tmp_path / "exchange", tmp_path / "home"
    exchange.mkdir()
    exchange.chmod(0o777)
    home.mkdir()

    def exchanging(folder, *arguments):
        nbgrader(
            folder,
            *arguments,
            f"--Exchange.root={exchange}",
            f"--Exchange.cache={tmp_path / 'cache'}",
        )

    exchanging(course.root, "release_assignment", A)
    exchanging(home, "fetch_assignment", A, "--course=basketlab")
    notebook = home / A / f"{A}.ipynb"
    assert "BEGIN SOLUTION" not in notebook.read_text("utf-8")
    notebook.write_text(notebook_with(notebook.read_text("utf-8"), desk.right), "utf-8")
    exchanging(home, "submit", A, "--course=basketlab")
    exchanging(course.root, "collect", A)
    basketlab("grade", A, cwd=course.root)
    exchanging(course.root, "release_feedback", A)
    exchanging(home, "fetch_feedback", A, "--course=basketlab")

    row = exported(course, basketlab)
    assert (row["student"], row["points"]) == (getpass.getuser(), row["max_points"])
    (fetched,) = (home / A / "feedback").rglob("*.html")
    assert f"{row['points']} / {row['points']}" in fetched.read_text("utf-8")


def test_a_mark_by_hand_in_formgrader_reaches_the_lms(essay_desk, basketlab):
    course = essay_desk.course
    answers = {
        "essay": f"Lift is below 1. {MARKUP}",
        "lift": f"{essay_desk.right['lift']}\n# {MARKUP}",
    }
    notebook = json.dumps(essay_desk.notebook(**answers))
    name = f"{MARKUP}_2001_assignsubmission_file/a.ipynb"
    (course.root / "download.zip").write_bytes(zipped({name: notebook}))
    worksheet = "Identifier,Full name,Grade\nParticipant 2001,S,{}\n"
    (course.root / "in.csv").write_text(worksheet.format(""))

    def in_the_lms():
        basketlab("export", "--into", "in.csv", "-o", "out.csv", cwd=course.root)
        return (course.root / "out.csv").read_text()

    basketlab("collect", A, "download.zip", cwd=course.root)
    basketlab("grade", A, cwd=course.root)
    assert in_the_lms() == worksheet.format("")

    with jupyter(course.root) as server, chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(server.url("lab"))
        page.get_by_role("menuitem", name="Nbgrader").click()
        page.get_by_role("menuitem", name="Formgrader", exact=True).click()
        expect(page.frame_locator("iframe").locator("#main-table")).to_contain_text(A)
        page.goto(server.url(f"formgrader/manage_submissions/{A}"))
        expect(page.locator("tbody")).to_contain_text("onerror")
        assert page.evaluate("window.hacked") is None
        page.goto(server.url(f"formgrader/gradebook/{A}/{A}"))
        page.get_by_role("link", name="Submission #1").click()
        expect(page.locator("input#check_lift")).to_have_attribute("placeholder", re.compile(r"\d"))
        expect(page.locator("body")).to_contain_text(f"Lift is below 1. {MARKUP}")
        for field, text in (("input#essay", "2.5"), ("#essay-comment", "Say why it matters.")):
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator(field).fill(text)
                page.locator(field).blur()
        assert page.evaluate("window.hacked") is None

    basketlab("grade", A, "--force", cwd=course.root)
    full = float(exported(course, basketlab)["max_points"])
    assert in_the_lms() == worksheet.format(f"{full - 1.5:g}")
    assert "Say why it matters." in (course.feedback("2001", A) / f"{A}.html").read_text("utf-8")
