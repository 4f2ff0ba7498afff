import re

import pytest

import gmkit as gm
from tests.panels import Hands


@pytest.fixture
def game(hauler):
    return gm.Campaign(hauler, replay=False)


@pytest.fixture
def hands(game):
    return Hands(game.screen("journal"))


def listed(hands):
    return [int(number) for number in re.findall(r"^#(\d+)$", hands.text, re.MULTILINE)]


def test_any_entry_is_undone_with_a_click_unless_later_play_depends_on_it(game, hands):
    game.note("Rain.")
    game.investigate("Dock 9")
    game.investigate("Camera log")
    assert "depends" in hands.press("Undo entry 2").refusal
    hands.press("Undo entry 1")
    assert listed(hands) == list(game.journal.index[::-1]) == [3, 2]
    assert listed(hands.fill("Show what was undone", True)) == [4, 3, 2, 1]


def test_a_long_journal_is_drawn_a_page_at_a_time_and_searched_whole(game, hands):
    game.note("Zoë’s bar burns")
    for number in range(2, 36):
        game.note(f"Note {number}")
    assert listed(hands) == list(range(35, 25, -1))
    assert listed(hands.press("Older").press("Older").press("Older")) == [5, 4, 3, 2, 1]
    assert listed(hands.fill("Search", "BURNS zoë's")) == [1]
    assert listed(hands.fill("Search", "#12"))[0] == 12
    assert "No entry matches." in hands.fill("Search", "dragon").text


def test_an_entry_shows_its_card_until_the_next_move(game, hands):
    game.investigate("Dock 9")
    game.note("Rain.")
    assert "Cold and empty." not in hands.text
    assert "Cold and empty." in hands.press("The party found Dock 9").text
    game.note("Snow.")
    assert "Cold and empty." not in hands.text


def test_notes_are_private_unless_ticked_and_sessions_count_up(game, hands):
    hands.press("Begin").fill("Note", "Seen").fill("Players may read it", True).press("Write")
    hands.fill("Note", "Secret").press("Write").press("Begin")
    assert game.journal.session.tolist() == ["1", "1", "1", "2"]
    assert [game._entry(number).public for number in (2, 3)] == [True, False]
    assert "begun already" in hands.fill("Session", "1").press("Begin").refusal
