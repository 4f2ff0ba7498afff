"""Statuses go ahead of a drawing, and odds are filled into it. Both must match a new drawing."""

import pytest

import gmkit as gm
from tests.panels import Hands


def night():
    trail = gm.Trail("The hauler")
    trail.lead("Dock")
    trail.clue("Manifest", after="Dock", test="Perception TN 13", tries=2)
    trail.lead("Office", after="Manifest")
    trail.reveal("Owner", after="Office")
    return gm.Adventure("Night", party=gm.Character("Ada"), trails=trail)


@pytest.fixture
def game(tmp_path):
    game = gm.Campaign(night(), tmp_path / "night.gmkit")
    game.grant("Dock")
    return game


def seen(node):
    if isinstance(node, list):
        return list(map(seen, node))
    if isinstance(node, dict):
        return {key: key == "action" or seen(value) for key, value in node.items()}
    return node


@pytest.mark.parametrize("cards", [False, True])
@pytest.mark.parametrize("step", [None, "Manifest", "Owner"])
def test_each_stage_is_filled_in_as_a_new_drawing_has_it(game, step, cards):
    board = Hands(game.board()).press("board", "step", step)
    screen = (board.press("Cards") if cards else board).screen
    tree = screen.draw()
    while screen.panel.is_behind():
        before, actions = seen(tree.nodes), list(tree.actions)
        screen.panel.catch_up()
        assert screen.refresh() is tree
        assert seen(tree.nodes) != before
        assert tree.actions[: len(actions)] == actions
        filled, tree = tree, screen.draw()
        assert seen(filled.nodes) == seen(tree.nodes)
        assert filled.markup.items() >= tree.markup.items()


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda game, path: game.grant("Manifest"),
        lambda game, path: gm.Campaign(night(), path).grant("Manifest"),
        lambda game, path: game.adventure.trails[0].clue("Log", after="Dock"),
    ],
    ids=["a move", "a move from elsewhere", "an edit"],
)
def test_what_has_changed_since_is_drawn_too(game, tmp_path, meanwhile):
    screen = Hands(game.board()).screen
    screen.draw()
    meanwhile(game, tmp_path / "night.gmkit")
    assert seen(screen.refresh().nodes) == seen(screen.draw().nodes)


def test_the_file_is_read_again_once_a_drawing_is_done(game, tmp_path):
    board = Hands(game.board())
    assert "1 of 4 found" in board.text
    gm.Campaign(night(), tmp_path / "night.gmkit").grant("Manifest")
    assert "2 of 4 found" in board.text


def marks(board):
    return {name: tuple(mark[:2]) for name, mark in board.picture["marks"].items()}


@pytest.mark.parametrize(
    ("move", "changed"),
    [
        (lambda game: game.grant("Manifest"), {"Manifest": "found", "Office": "open"}),
        (lambda game: game.investigate("Manifest", dice=[1, 2, 3]), {"Manifest": "missed"}),
        (lambda game: game.undo(), {"Dock": "open", "Manifest": "hidden"}),
        (lambda game: game.note("Nothing changes"), {}),
    ],
    ids=["a find", "a miss", "an undo", "a note"],
)
def test_a_glance_has_what_the_next_drawing_changes(game, move, changed):
    board = Hands(game.board()).settle()
    before = marks(board)
    move(game)
    glance = board.screen.panel.glance()
    assert {name: status for name, (status, _) in glance.items()} == changed
    assert marks(board) == before | glance
    assert board.screen.panel.glance() == {}
