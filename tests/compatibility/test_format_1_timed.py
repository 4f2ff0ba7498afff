"""Stored files with time, events, fights, masks and improvising open, whole, in every version."""

import shutil
from pathlib import Path

import pytest

import gmkit as gm
from tests.compatibility.format_1_timed.calls import CALLS

STORED = Path(__file__).parent / "format_1_timed"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


@pytest.fixture
def adventure(folder):
    return gm.load(folder / "timed.yaml")


@pytest.fixture
def game(adventure, folder):
    return gm.Campaign(adventure, folder / "timed.gmkit")


def test_the_adventure_file_means_what_it_meant(adventure, folder):
    trail = adventure.trails[0]
    assert (trail.goal, trail["Silk"].chance, len(trail["Door"].test)) == ("Tank", 0.6, 2)
    # Each of two pointers is followed four times in five, and Silk has two tries at 60%.
    odds = trail.odds(adventure.party, skip="Rumor")
    assert odds["Tank"] == pytest.approx((1 - 0.4**2) * 0.8)
    assert repr(adventure.timeline).splitlines()[1].startswith("Day 1, 20:00: Flush.")
    adventure.save(folder / "again.yaml")
    assert gm.load(folder / "again.yaml") == gm.load(folder / "shared.ipynb") == adventure


def test_the_campaign_stands_where_it_stood(game):
    assert (len(game.journal), str(game.clock)) == (len(CALLS), "Day 1, 21:00")
    assert game.events.status.to_dict() == {
        **dict.fromkeys(("Flush", "Men", "Alarm"), "happened"),
        "Dawn": "averted",
        "Raid": "waiting",
    }
    status = game.steps.status
    assert set(status[status == "found"].index) == {"Deck", "Rumor", "Orders", "Thugs"}
    assert (status["Tank"], status["Silk"], status["Wet boot"]) == ("lost", "missed", "open")
    assert (game.npcs.attitude["Osric Dray"], game.npcs.retired["Wick"]) == ("Open", True)
    assert game.fight("Ambush").table.fortune["Tough 1"] == 30 - (4 + 2 + 2 + 3 - 2)


def test_the_calls_that_made_the_campaign_replay_and_write_nothing(game, folder):
    for call in CALLS:
        assert call(game)._repr_html_()
    assert (folder / "timed.gmkit").read_bytes() == (STORED / "timed.gmkit").read_bytes()


@pytest.mark.parametrize(
    ("player", "own"), [(None, []), ("Ada", ["clerk limps"]), ("Bo", ["saw a hatch"])]
)
def test_the_handout_has_what_the_players_were_given(game, folder, player, own):
    game.handout(folder / "players.html", player=player)
    page = (folder / "players.html").read_text(encoding="utf-8")
    told = ["Signed twice.", "The pipes roar.", "The man in gray"]
    words = (*told, "clerk limps", "saw a hatch", "Dray", "Flush", "Silent.")
    assert [word for word in words if word in page] == told + own


def test_every_stored_move_can_be_taken_back(game, adventure):
    while len(game.journal):
        game.undo(replay=False)
    fresh = gm.Campaign(adventure)
    for table in ("party", "steps", "npcs", "events"):
        assert getattr(game, table).equals(getattr(fresh, table))
