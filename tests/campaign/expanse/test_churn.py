import pytest

import gmkit as gm
from tests.scenes import play


def test_the_churn_is_off_by_default():
    game = play()
    game.test("Ada", "Might 11", dice=[4, 4, 6])
    assert game.churn == 0
    with pytest.raises(gm.GmkitError, match="churn: true"):
        game.overcome("The ambush")


@pytest.mark.parametrize(
    ("who", "dice", "then", "pool"),
    [
        ("Ada", [2, 3, 6], None, 1),
        ("Ada", [1, 2, 6], None, 0),
        ("Ada", [6, 6, 5], None, 0),
        ("Clerk", [2, 3, 6], None, 0),
        ("Ada", [5, 5, 5], lambda game: game.stunt("Pay Dirt", points=3), 0),
        ("Ada", [5, 5, 5], lambda game: game.stunt("Pay Dirt", points=4), 1),
        ("Ada", [1, 5, 3], lambda game: game.spend_fortune(), 1),
        ("Ada", [1, 2, 6], lambda game: game.spend_fortune(), 2),
        ("Ada", [2, 3, 6], lambda game: game.overrule(), 0),
        ("Ada", [1, 1, 1], lambda game: game.overcome("The ambush"), 1),
    ],
)
def test_what_stirs_the_churn(who, dice, then, pool):
    game = play(churn=True)
    game.test(who, "Might 11", dice=dice)
    if then:
        then(game)
    assert game.churn == pool


@pytest.mark.parametrize(
    ("before", "after", "word"),
    [(8, 9, None), (9, 10, "minor"), (10, 11, None), (19, 20, "major"), (29, 0, "epic")],
)
def test_the_gm_is_told_at_10_20_and_30_where_the_pool_empties(before, after, word):
    game = play(churn=True)
    game.set_churn(before)
    card = game.test("Ada", "Might 11", dice=[2, 3, 6])._repr_html_()
    assert game.churn == after
    assert f"{word} trouble" in card if word else "trouble" not in card


def test_a_late_ruling_warns_by_the_pool_as_it_is_now():
    game = play(churn=True)
    roll = game.test("Ada", "Might 11", dice=[1, 5, 3])
    game.set_churn(9)
    assert "minor trouble" in game.spend_fortune(roll)._repr_html_()


def test_the_churn_never_blocks_an_undo():
    game = play(churn=True)
    game.test("Ada", "Might 11", dice=[2, 3, 6])
    game.test("Bo", "Might 11", dice=[2, 3, 6])
    game.undo(1)
    assert game.churn == 1
