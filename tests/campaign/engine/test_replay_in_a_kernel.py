"""Replay against a real kernel, asked as JupyterLab asks it."""

import pytest

from tests.kernel import Kernel

OPEN = """
import gmkit as gm
game = gm.Campaign(gm.Adventure("A", party=gm.Character("Ada")), {path!r})
"""
ROLL = "entry = game.test('Ada', 'Perception TN 11')"


@pytest.fixture(scope="module")
def started():
    with Kernel() as kernel:
        yield kernel


@pytest.fixture
def kernel(started, tmp_path):
    started.reopen = lambda: started.run("open", OPEN.format(path=str(tmp_path / "a.gmkit")))
    started.reopen()
    return started


def standing_after(kernel, cell, code):
    kernel.run(cell, code)
    return kernel.value("game.journal.index.tolist()")


def test_after_reopening_the_old_cell_replays_and_the_same_call_in_a_new_one_plays(kernel):
    assert standing_after(kernel, "a", ROLL) == [1]
    kernel.reopen()
    assert standing_after(kernel, "b", ROLL) == [1, 2]
    assert standing_after(kernel, "a", ROLL) == [1, 2]


def test_an_old_cell_run_during_a_later_game_session_does_not_play(kernel):
    kernel.run("one", "game.session('1')")
    kernel.run("a", ROLL)
    kernel.run("two", "game.session('2')")
    assert standing_after(kernel, "a", ROLL) == [1, 2, 3]


def test_a_new_undo_after_a_restart_works_and_the_old_one_replays(kernel):
    kernel.run("a", f"for _ in range(3): {ROLL}")
    assert standing_after(kernel, "old", "entry = game.undo()") == [1, 2]
    kernel.restart()
    kernel.reopen()
    assert standing_after(kernel, "new", "entry = game.undo()") == [1]
    assert standing_after(kernel, "old", "entry = game.undo()") == [1]


def test_a_gms_own_button_always_plays(kernel, tmp_path):
    code = f"""
import ipywidgets, pathlib
button = ipywidgets.Button()
button.on_click(lambda _: game.test('Ada', 'Perception TN 11'))
pathlib.Path({str(tmp_path / "id")!r}).write_text(button.model_id)
"""
    for standing in ([1, 2], [1, 2, 3, 4]):
        kernel.reopen()
        kernel.run("button", code)
        click = {"method": "custom", "content": {"event": "click"}}
        for _ in range(2):
            kernel.send("comm_msg", {"comm_id": (tmp_path / "id").read_text(), "data": click})
        assert standing_after(kernel, "look", "pass") == standing


def test_a_slip_in_the_title_does_not_play_the_evening_twice(kernel, tmp_path):
    retitled = OPEN.format(path=str(tmp_path / "a.gmkit")).replace('"A"', '"A!"')
    kernel.run("one", "game.session('1')")
    kernel.run("a", ROLL)
    kernel.run("open", retitled)
    for cell, code in (("one", "game.session('1')"), ("a", ROLL)):
        with pytest.raises(AssertionError, match="give it was='A'"):
            kernel.run(cell, code)
    assert standing_after(kernel, "one", "game.session('2')") == [1, 2, 3]
    assert standing_after(kernel, "a", ROLL) == [1, 2, 3, 4]


def test_one_cell_may_make_the_same_move_in_an_adventure_and_its_sequel(kernel, tmp_path):
    first = OPEN.format(path=str(tmp_path / "a.gmkit")) + ROLL
    both = first + first.replace('"A"', '"B"')
    assert standing_after(kernel, "both", both) == standing_after(kernel, "both", both) == [1, 2]


def test_going_back_to_an_earlier_adventure_does_not_play_the_sequels_cells(kernel, tmp_path):
    kernel.run("session", "game.session('1')")
    kernel.run("open", OPEN.format(path=str(tmp_path / "a.gmkit")).replace('"A"', '"B"'))
    cells = (("session", "game.session('2')"), ("a", ROLL))
    for cell, code in cells:
        kernel.run(cell, code)
    kernel.reopen()
    for cell, code in cells:
        with pytest.raises(AssertionError, match="played twice"):
            kernel.run(cell, code)


def test_naming_the_first_game_session_late_does_not_play_its_moves_again(kernel):
    kernel.run("a", ROLL)
    for _ in range(2):
        kernel.reopen()
        kernel.run("session", "game.session('1')")
        assert standing_after(kernel, "a", ROLL) == [1, 2]
