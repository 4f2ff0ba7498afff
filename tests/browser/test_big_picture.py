"""A trail of 200 steps, whose picture the board spreads over several sheets."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

_OFF_ITS_PLACE = """(paper) => {
    const [first, ...sheets] = [...paper.querySelectorAll(".steps")].map((g) => g.getScreenCTM());
    return sheets.map((each) => Math.max(...[..."adef"].map((k) => Math.abs(each[k] - first[k]))));
}"""


@pytest.fixture(scope="module")
def board(lab):
    shutil.copy(Path(__file__).parents[1] / "data" / "trails" / "acts-200.yaml", lab.folder)
    opening = 'import gmkit as gm\ngame = gm.Campaign(gm.load("acts-200.yaml"))'
    yield lab.notebook("big", opening, "game.board()").panel()
    assert lab.errors == []


@pytest.mark.parametrize("cards", [False, True])
def test_the_sheets_lie_exactly_on_each_other_and_a_click_reaches_any(lab, board, cards):
    if cards:
        board.get_by_role("button", name="Show every step as a card").click()
    lab.settle()
    board.get_by_role("button", name="Fit").click()
    offsets = board.locator(".gm-paper").evaluate(_OFF_ITS_PLACE)
    assert len(offsets) > 1
    assert max(offsets) < 0.01
    steps = board.locator(".step")
    assert steps.count() == lab.python("len(game.steps)")
    for step in (steps.first, steps.nth(100), steps.last):
        step.locator(".shape").click(force=True)  # A real click, though a name lies over it.
        expect(step).to_contain_class("selected")
        expect(board.locator(".gm-title h4")).to_have_text(step.get_attribute("data-step"))
