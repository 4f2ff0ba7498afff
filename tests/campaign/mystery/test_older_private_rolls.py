"""A stored campaign may hold an `only=` roll that was made by someone whom `only` does not name."""

import gmkit as gm
from gmkit.campaign.expanse import people
from gmkit.campaign.mystery import moves


def test_such_a_roll_can_still_be_ruled_on_and_its_find_is_private(monkeypatch):
    trail = gm.Trail("The hauler")
    trail.clue("Manifest", test="Searching TN 13")
    party = [gm.Character("Ada", perception=3), gm.Character("Bo")]
    game = gm.Campaign(gm.Adventure("One night", party=party, trails=trail))
    with monkeypatch.context() as older:
        older.setattr(moves, "_able", lambda play, *_: people.able(play))
        assert game.investigate("Manifest", only="Bo", dice=[1, 3, 4]).who == "Ada"
    find = game.spend_fortune()
    assert (find.who, find.status) == ("Ada", "found")
    assert "Bo" in find.only
