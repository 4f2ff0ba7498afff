import gmkit as gm
from tests.scenes import adventure, state


def evening(game):
    """Every move of a scene, each followed by a pause."""
    yield game.test("Ada", "Searching 13", dice=[4, 4, 6])
    yield game.stunt("Old Contact", points=4)
    yield game.opposed_test("Ada", "Stealth", "Clerk", resist="Seeing")
    yield game.overrule()
    yield game.spot(["Ada", "Bo"], "Breach", dice={"Ada": [1, 5, 3], "Bo": [1, 1, 1]})
    yield game.spend_fortune()
    yield game.expose(["Ada", "Bo"], "Breach")
    yield game.leave("Bo", "Breach")
    yield game.end_hazard("Breach")
    yield game.overcome("Breach")
    yield game.set_churn(12)
    yield game.damage("Ada", "2d6")
    yield game.breather()
    yield game.adjust("Bo", add="prone")
    yield game.meet("Stranger", by="Ada")
    yield game.interact("Bo", "Stranger", "Bargaining TN 11")
    yield (talk := game.interaction("Win her over", npc="Clerk", attitude="very friendly"))
    yield talk.attempt("Bo")
    yield talk.gift()
    yield talk.setback()
    yield (gesture := talk.grand_gesture("Performing TN 11", deadline=3))
    yield gesture.work(["Ada", "Bo"])
    yield (race := game.project("Race", test="Running 11", threshold=20, rival="Stranger"))
    yield race.work("Ada")
    yield race.adjust(threshold=15)
    yield race.abandon()
    yield talk.abandon()


def test_every_move_shows_a_card_and_is_undone_to_the_state_before():
    game = gm.Campaign(adventure(churn=True), seed=1, replay=False)
    states = [state(game)]
    for shown in evening(game):
        assert "gmkit-card" in shown._repr_html_()
        states.append(state(game))
    for before in reversed(states[:-1]):
        game.undo()
        assert state(game) == before


def test_the_same_evening_on_the_reopened_file_plays_nothing_again(tmp_path):
    first = gm.Campaign(adventure(churn=True), tmp_path / "a.gmkit")
    moves = len(list(evening(first)))
    again = gm.Campaign(adventure(churn=True), tmp_path / "a.gmkit")
    assert len(list(evening(again))) == len(again.journal) == moves
    assert state(again) == state(first)
