import pytest

import gmkit as gm
from tests.scenes import play

WIN = {"dice": [6, 5, 4], "resist_dice": [1, 2, 3]}


def test_a_first_impression_is_rolled_once_and_remembered():
    game = play()
    first = game.meet("Stranger", reputation="impresses", dice=[2, 3, 3])
    assert (first.who, first.total, first.attitude, first.attitude.modifier) == (
        "Bo",
        12,
        "Open",
        1,
    )
    assert game.meet("Stranger", by="Ada", dice=[1, 1, 1]).attitude == "Open"
    assert game.meet("Stranger", by="Ada", dice=[1, 1, 1], force=True).attitude == "Very Hostile"


def test_an_attitude_may_be_prepared_or_chosen():
    game = play()
    assert game.meet("Clerk", by="Ada").attitude == "Standoffish"
    assert not game.npcs.met["Stranger"]
    game.meet("Stranger", attitude="hostile")
    assert list(game.npcs.attitude) == ["Standoffish", "Hostile"]
    assert game.npcs.met.all()


def test_a_simple_interaction_uses_the_attitude_and_leaves_it():
    game = play()
    assert game.interact("Bo", "Clerk", "Deception", **WIN).total == 15 + 2 - 1
    assert game.npcs.attitude["Clerk"] == "Standoffish"
    with pytest.raises(gm.GmkitError, match="has no attitude yet"):
        game.interact("Bo", "Stranger")


def test_shifts_move_the_attitude_until_the_npc_gives_up_their_step():
    game = play()
    talk = game.interaction("Clerk", npc="Clerk")
    assert (talk.needed, talk.attempt("Bo", **WIN).needed, talk.attitude) == (2, 1, "Neutral")
    with pytest.raises(gm.GmkitError, match="has to wait"):
        game.investigate("The logs")
    assert game.interaction("clerk").gift(5).attitude == "Open"
    assert game.investigate("The logs").success
    with pytest.raises(gm.GmkitError, match="won already"):
        talk.gift()


def test_a_hurdle_counts_its_own_shifts_and_the_attitude_stays():
    talk = play().interaction("Distract her", npc="Clerk", shifts=3)
    talk.gift(2)
    assert talk.setback(5).needed == 3
    assert (talk.attempt("Bo", **WIN).needed, talk.attitude) == (2, "Standoffish")


@pytest.mark.parametrize(("affects", "total"), [(True, 16), (False, 17)])
def test_whether_the_attitude_counts_toward_shifts_is_a_house_rule(affects, total):
    talk = play(attitude_affects_shifts=affects).interaction("Clerk", attitude="friendly")
    assert talk.attempt("Bo", **WIN).total == total


@pytest.mark.parametrize(
    ("margin", "after"), [(None, "Standoffish"), (4, "Standoffish"), (3, "Hostile")]
)
@pytest.mark.parametrize("against", [{"resist_dice": [3, 3, 4]}, {"test": "Persuasion TN 10"}])
def test_losing_by_the_setback_margin_costs_a_shift(margin, after, against):
    talk = play(setback_margin=margin).interaction("Clerk", attitude="open")
    assert talk.attempt("Bo", dice=[1, 2, 3], **against).attitude == after


def test_fortune_on_a_die_turns_a_setback_into_a_shift():
    game = play(setback_margin=2)
    talk = game.interaction("Clerk", attitude="open")
    assert talk.attempt("Bo", dice=[1, 2, 3], resist_dice=[3, 3, 4]).attitude == "Hostile"
    game.spend_fortune()
    assert (talk.attitude, game.party.fortune["Bo"]) == ("Neutral", 5)


def test_a_grand_gesture_takes_5_a_shift_and_wins_them_all():
    game = play()
    talk = game.interaction("Clerk", attitude="open")
    talk.grand_gesture("Performing TN 11", deadline=2).work("Bo", dice=[3, 4, 6])
    assert talk.needed == 2
    assert talk.grand_gesture().work("Bo", dice=[3, 5, 4]).done
    assert (talk.needed, talk.attitude) == (0, "Open")


def test_a_late_grand_gesture_wins_nothing_unless_the_gm_grants_it():
    talk = play().interaction("Clerk", attitude="open")
    assert (
        talk.grand_gesture("Performing 11", deadline=1).work("Bo", dice=[6, 6, 6]).status == "late"
    )
    assert (talk.needed, talk.gift().needed) == (2, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "To open one"),
        ({"attitude": "hostile"}, "takes no shifts"),
        ({"attitude": "open", "shifts": 2}, "not both"),
        ({"shift": 2}, "Did you mean 'shifts'"),
    ],
)
def test_an_interaction_needs_one_goal_that_lies_ahead(options, message):
    with pytest.raises(gm.GmkitError, match=message):
        play().interaction("Clerk", **options)
