import pytest

import gmkit as gm


@pytest.fixture
def game(hauler):
    return gm.Campaign(hauler, seed=1)


def test_undo_takes_back_the_last_move_that_stands(game):
    fresh = game.steps
    game.investigate("Dock 9")
    game.investigate("Manifest")
    assert [game.undo().entry, game.undo().entry] == [2, 1]
    assert game.steps.equals(fresh)
    assert game.journal.empty
    with pytest.raises(gm.GmkitError, match="nothing to undo"):
        game.undo()


def test_an_earlier_entry_is_undone_only_if_nothing_depends_on_it(game):
    dock = game.investigate("Dock 9")
    log = game.investigate("Camera log")
    game.investigate("Manifest", dice=[6, 6, 6])
    with pytest.raises(gm.GmkitError, match=r"depends on it: #3 .* and #2"):
        game.undo(dock)
    game.undo(log.number)
    assert list(game.journal.index) == [1, 3]


@pytest.mark.parametrize(
    ("number", "cause"), [(1, "already taken back"), (2, "is an undo"), (3, "from 1 to 2")]
)
def test_only_a_standing_move_can_be_undone(game, number, cause):
    game.note("Oops")
    game.undo()
    with pytest.raises(gm.GmkitError, match=cause):
        game.undo(number)


def test_moves_belong_to_the_latest_game_session(game):
    for name in ("1", "2", "1"):
        game.session(name)
        game.note(f"After {name}", replay=False)
    notes = game.journal.query("move == 'note'")
    assert list(notes.session) == ["1", "2", "2"]


def test_a_game_session_matches_by_name_alone(game):
    game.session("One", note="At Sam's")
    assert game.session(" one ").replayed
    assert len(game.journal) == 1
