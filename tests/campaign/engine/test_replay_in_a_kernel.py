"""Replay against a real kernel, asked as JupyterLab asks it."""

import nbformat
import pytest
from nbclient import NotebookClient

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


def card(kernel):
    return kernel.value("entry._repr_html_()")


def test_the_same_call_in_a_new_cell_plays(kernel):
    assert standing_after(kernel, "a", ROLL) == [1]
    assert standing_after(kernel, "b", ROLL) == [1, 2]
    kernel.reopen()
    assert [standing_after(kernel, cell, ROLL) for cell in "bac"] == [[1, 2], [1, 2], [1, 2, 3]]


def test_a_new_cell_that_may_be_an_old_one_replays_says_so_and_can_play_again(kernel):
    kernel.run("a", ROLL)
    kernel.reopen()
    assert standing_after(kernel, "b", ROLL) == [1]
    assert "cannot tell a new cell" in card(kernel)
    assert standing_after(kernel, "click", "entry._again()") == [1, 2]
    assert standing_after(kernel, "a", ROLL) == [1, 2]
    assert "cannot tell" not in card(kernel)


def test_after_reopening_a_new_cell_plays_if_its_line_is_not_the_old_one(kernel):
    kernel.run("a", ROLL)
    kernel.reopen()
    assert standing_after(kernel, "b", f"{ROLL}  # again") == [1, 2]


def test_cells_that_only_end_alike_each_play(kernel):
    for cell in "ab":
        kernel.run(cell, f"game.note({cell!r})\n{ROLL}")
    assert standing_after(kernel, "c", f"game.note('a')\n{ROLL}") == [1, 2, 3, 4, 5, 6]


def test_a_cell_that_ends_as_an_earlier_one_began_plays(kernel):
    kernel.run("a", f"{ROLL}\ngame.note('a')")
    assert standing_after(kernel, "b", f"game.note('b')\n{ROLL}") == [1, 2, 3, 4]


def test_a_notebook_run_unattended_plays_a_cell_that_is_part_of_an_earlier_one(tmp_path):
    opening = OPEN.format(path=str(tmp_path / "a.gmkit"))
    code = (opening, f"game.note('a')\n{ROLL}", ROLL, "assert len(game.journal) == 3")
    cells = [nbformat.v4.new_code_cell(each) for each in code * 2]
    ran = NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute()
    assert [cell.outputs for cell in ran.cells] == [[]] * 8


def test_the_halves_of_a_split_cell_keep_their_own_rolls(kernel):
    kernel.run("both", f"one = {ROLL}\ntwo = {ROLL}")
    kernel.run("second", f"two = {ROLL}")
    kernel.run("first", f"one = {ROLL}")
    assert kernel.value("one.number, two.number, len(game.journal)") == (1, 2, 2)


def test_a_cell_moved_under_a_later_game_session_still_replays(kernel):
    cells = {"one": "game.session('1')", "a": ROLL, "two": "game.session('2')"}
    for order in (("one", "a", "two"), ("one", "two", "a"), ("two", "a", "one")):
        kernel.reopen()
        assert [standing_after(kernel, cell, cells[cell]) for cell in order][-1] == [1, 2, 3]


def test_a_value_edited_and_edited_back_says_that_it_no_longer_stands(kernel):
    for fortune in (10, 12, 10):
        kernel.run("a", f"entry = game.adjust('Ada', fortune={fortune})")
    assert all(words in card(kernel) for words in ("No longer stands", "undo(2)"))
    kernel.run("b", "game.undo(2)")
    assert "stands" not in card(kernel)


@pytest.mark.parametrize("cell", ["a", {}, {"colab": {"cell_id": "a"}}])
def test_a_thing_passed_as_an_object_replays_and_says_if_it_was_edited(kernel, cell):
    code = "npc = gm.NPC('Barkeep', willpower={})\nentry = game.improvise(npc)"
    for _ in range(2):
        assert standing_after(kernel, cell, code.format(1)) == [1]
        assert "Edited" not in card(kernel)
        assert standing_after(kernel, cell, code.format(2)) == [1]
        assert "Edited" in card(kernel)
        kernel.reopen()


def test_mending_a_sessions_name_with_was_replays_its_evening(kernel):
    for session in ("'Frist'", "'First', was='Frist'", "'First', was='Frist'", "'First'"):
        kernel.reopen()
        kernel.run("top", f"game.session({session})")
        kernel.run("a", ROLL)
    assert kernel.value("game.journal.move.tolist()") == ["session", "test", "rename_session"]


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
    assert standing_after(kernel, "old", "entry = game.undo()") == [1, 2]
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
