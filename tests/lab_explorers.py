"""Working each explorer as a learner would, on baskets whose answers were found by hand."""

import re

from playwright.sync_api import expect

# Counts: tea 4, bun 3, jam 3, egg 1; tea jam 3, tea bun 2, bun jam 2; tea bun jam 2.
CAFE = "tea, jam, bun\ntea, jam, bun\ntea, jam\ntea, egg\nbun"


class Explorer:
    """One explorer in a cell. With `yours`, the notebook's own functions must all be right."""

    def __init__(self, cell):
        self.cell = cell
        self.controls = cell.locator(".basketlab-controls")
        self.scene = cell.locator(".basketlab-live .basketlab-scene")
        self.yours = "yours=True" in cell.locator(".cm-content").text_content()

    def press(self, name, within=None):
        label = re.compile(rf"^\W*{name}$")
        (within or self.controls).locator("button", has_text=label).click()

    def row(self, label):
        return self.controls.locator(".widget-hbox", has_text=label).last

    def slide(self, label, value):
        readout = self.controls.locator(".widget-slider", has_text=label).locator(".widget-readout")
        readout.fill(str(value))
        readout.press("Enter")

    def says(self, text):
        expect(self.scene).to_contain_text(text)
        expect(self.scene).not_to_contain_text("✗")

    def draws(self, text):
        expect(self.scene.get_by_alt_text(text).first).to_be_visible()

    def use_cafe(self):
        self.press("Edit the baskets")
        self.controls.locator("textarea").fill("")
        self.press("Use these baskets")
        expect(self.controls).to_contain_text("Not used. There are no items")
        self.controls.locator("textarea").fill(CAFE)
        self.press("Use these baskets")
        expect(self.controls).not_to_contain_text("Not used")
        self.slide("min count", 2)


def measures(explorer):
    explorer.says("Pick X and Y")
    explorer.press("jam", explorer.row("X (if)"))
    explorer.press("tea", explorer.row("Y (then)"))
    explorer.draws("confidence 3/3 = 1.00; support of Y 4/5 = 0.80; lift 1.25")
    explorer.press("bun", explorer.row("Y (then)"))
    explorer.says("{jam} → {bun, tea}")
    explorer.draws("X and Y 2, X only 1, Y only 0, neither 2")
    if explorer.yours:
        explorer.says("1.667 ✓")
    explorer.press("Swap X and Y")
    explorer.draws("confidence 2/2 = 1.00; support of Y 3/5 = 0.60; lift 1.67")


def apriori(explorer):
    explorer.draws("{egg} 1 candidate")
    for stage in ("1: filter", "2: join", "2: prune", "2: count"):
        explorer.press("Next")
        explorer.says(f"Level {stage}")
    explorer.draws("{jam, tea} 3 candidate")
    explorer.slide("step", 99)
    explorer.says("found 7 frequent itemsets in 3 scans")
    explorer.slide("min count", 3)
    explorer.says("found 4 frequent itemsets in 2 scans")
    if explorer.yours:
        explorer.says("✓ Your apriori is right")


def fp_tree(explorer):
    explorer.press("falling count")
    explorer.draws("root (tea:1 (bun:1 (jam:1)))")
    explorer.press("Next")
    explorer.draws("root (tea:2 (bun:2 (jam:2)))")
    explorer.slide("step", 5)
    explorer.draws("root (tea:4 (bun:2 (jam:2), jam:1), bun:1)")
    explorer.press("jam")
    explorer.draws("root (jam:3 (tea:3 (bun:2)), tea:1, bun:1)")
    explorer.press("Next")
    explorer.says("✓ Your build_tree is right" if explorer.yours else "has 5 nodes")


def fp_growth(explorer):
    explorer.says("{jam} has count 3")
    explorer.draws("root (tea:3 (bun:2))")
    explorer.press("Go down")
    explorer.says("{bun, jam} has count 2")
    explorer.press("Go back up")
    explorer.says("{jam} has count 3")
    explorer.press("bun")
    explorer.says("{bun} has count 3")
    explorer.slide("step", 99)
    explorer.says("✓ Your fp_growth is right" if explorer.yours else "found 7 frequent itemsets")


def closed(explorer):
    explorer.says("7 frequent, 4 closed, 1 maximal")
    explorer.slide("min count", 3)
    explorer.says("4 frequent, 3 closed, 2 maximal")
    explorer.draws("{jam, tea} 3 ★ maximal")


def rules(explorer):
    explorer.slide("min confidence", 0.75)
    explorer.says("4 rules.")
    explorer.slide("min confidence", 0.8)
    explorer.says("3 rules.")
    explorer.draws("{bun, tea} → {jam}, confidence 1.00, lift 1.67")


WAYS = {
    f"explore_{way.__name__}(": way
    for way in (measures, apriori, fp_tree, fp_growth, closed, rules)
}


def work(cell, way):
    explorer = Explorer(cell)
    explorer.use_cafe()
    way(explorer)
    expect(cell.locator(".basketlab-scene:visible")).to_have_count(1)  # nothing has piled up


def answer(cell):
    """Try every choice of a question. Exactly one is right, and each has its own reply."""
    reply, replies = cell.locator(".basketlab-live"), []
    for choice in cell.locator(".jp-OutputArea button").all():
        choice.click()
        expect(reply).to_contain_text(re.compile(rf"(Yes,|Not) {choice.inner_text().strip()}\."))
        replies.append(reply.inner_text())
    assert sum(text.startswith("✓") for text in replies) == 1
    assert len({text.split(".", 1)[1] for text in replies}) == len(replies) > 1
