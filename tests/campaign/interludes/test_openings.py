import pytest

import gmkit as gm


@pytest.mark.parametrize(
    ("length", "hours"),
    [
        ({"hours": 72}, 72),
        ({"days": 2, "hours": 6}, 54),
        ({"distance": 1, "thrust": 0.3}, 125.3),
        ({"distance": 4, "thrust": 1.2}, 125.3),
    ],
)
def test_a_length_is_hours_days_or_a_trip(game, length, hours):
    assert game.interlude("Burn", **length).length == hours


@pytest.mark.parametrize(
    ("length", "words"),
    [
        ({}, "give its length"),
        ({"hours": 0}, "hours is 0"),
        ({"hours": True}, "not a number"),
        ({"days": float("nan")}, "days is nan"),
        ({"distance": 1}, "one length"),
        ({"hours": 8, "distance": 1, "thrust": 1}, "one length"),
    ],
)
def test_a_length_that_is_missing_or_unclear_is_refused(game, refused, length, words):
    refused(words, game.interlude, "Burn", **length)


def test_opening_it_again_at_the_same_length_fetches_it(game, burn):
    burn.end()
    assert game.interlude(" burn ", days=3).name == "Burn"
    assert len(game.journal) == 2


def test_a_new_length_must_hold_what_is_declared(game, burn, refused):
    burn.declare("Ada", "Working", hours=48)
    refused("Ada has declared 48 hours", game.interlude, "Burn", hours=40)
    assert game.interlude("Burn", hours=50).hours.left.tolist() == [2, 50, 50]


def test_an_interlude_stays_open_over_a_restart_and_into_the_next_session(voyage, tmp_path):
    first = gm.Campaign(voyage, tmp_path / "c.gmkit")
    first.session("1")
    first.interlude("Burn", hours=72).declare("Bo", "Working", test="Business 11")
    second = gm.Campaign(voyage, tmp_path / "c.gmkit")
    second.session("2")
    burn = second.interlude("burn")
    assert burn.resolve("Bo", dice=[3, 3, 2]).status == "done"
    burn.end()
    assert first.interlude("Burn").ended


def test_a_whole_notebook_replays_with_no_change_after_the_interlude_has_ended(voyage, tmp_path):
    def run_all():
        game = gm.Campaign(voyage, tmp_path / "c.gmkit")
        game.damage("Ada", "6d6")
        burn = game.interlude("Burn", hours=48)
        burn.paste("Ada: reading 16h\nBo: napping")
        burn.declare("Cy", "Working")
        burn.withdraw("Cy", "Working")
        burn.declare("Cy", "Working")
        game.interlude("Burn", hours=72)
        burn.declare(["Bo", "Cy"], "fixing", target="Tern", test="Engineering 15", threshold=50)
        burn.declare("Ada", "Upkeep", test="Business 11")
        burn.drop("Ada", "Upkeep")
        burn.resolve()
        shown = [burn.preview(), burn.ask(), burn, burn.end(), game.interludes]
        assert all(each._repr_html_() for each in shown)
        later = game.interlude("Dock", days=4)
        later.declare_all(burn.activities.query("activity == 'Reading'"))
        later.end()
        game.consequence("Tern", "flaw", "Leaky seals")
        tables = (game.journal, game.party, game.activities, game.assets, game.interludes.fortune)
        return [table.to_csv() for table in tables], burn.report()

    assert run_all() == run_all() == run_all()


def test_an_opening_that_was_undone_says_how_to_open_it_again(game, burn, refused):
    game.undo()
    assert "Taken back" in burn._repr_html_()
    assert burn.activities.empty
    refused("was taken back", burn.declare, "Ada", "Working")


def test_a_renamed_character_keeps_their_activities(game, burn, declared):
    burn.declare("Ada", "Working")
    game.adventure.add(game.adventure.party["Ada"].replace(name="Adaeze", was="Ada"))
    burn.declare("Adaeze", "Working", hours=70)
    assert declared(burn) == [("Adaeze", "Working", 70)]
