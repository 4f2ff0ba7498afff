import random
from collections import Counter
from contextlib import suppress

import pytest

import gmkit as gm


def turns(fight, count):
    return [fight.next().turn for _ in range(count)]


def next_round(fight, **options):
    """The entry that ends this round."""
    now = fight.round
    while (entry := fight.next(**options)).round == now:
        pass
    return entry


def test_the_order_is_kept_from_round_to_round(fight):
    assert turns(fight, 6) == ["Tough 1", "Tough 2", "Bo Reyes", "Osric Dray", "Ada", "Tough 1"]
    assert fight.round == 2


def test_a_faster_newcomer_acts_next_and_then_in_their_own_place(fight):
    turns(fight, 2)
    fight.join("Tough", initiative=20)
    assert turns(fight, 5) == ["Tough 3", "Bo Reyes", "Osric Dray", "Tough 3", "Ada"]


@pytest.mark.parametrize("falls", [False, True])
def test_who_leaves_or_falls_in_their_own_turn_takes_nobody_elses_with_them(game, fight, falls):
    fight.next()
    game.damage("Tough 1", 99) if falls else fight.leave("Tough 1")
    assert turns(fight, 5) == ["Tough 2", "Bo Reyes", "Osric Dray", "Ada", "Tough 2"]


def test_late_totals_change_who_goes_first_only_until_something_is_done(fight):
    assert fight.initiative("Bo", 16).turn == "Bo Reyes"
    fight.aim()
    assert fight.initiative("Osric", dice=[6, 6, 6]).turn == "Bo Reyes"
    fight.initiative("Bo", 1)
    assert turns(fight, 5) == ["Osric Dray", "Ada", "Tough 1", "Tough 2", "Osric Dray"]


@pytest.mark.parametrize("seed", range(6))
def test_nobody_acts_twice_or_is_skipped_whoever_joins_leaves_falls_or_moves(game, fight, seed):
    """Whoever is in it and able from some turn to the end of a round, and was never down in
    that round, has had exactly one turn in it.
    """
    rng, had, excused = random.Random(seed), Counter([fight.turn]), set()
    fight.aim()
    for _ in range(90):
        fighters = fight._battle.everyone
        name, other = (rng.choice(fighters).name for _ in range(2))
        change = rng.choice(
            [
                lambda: fight.join("Tough", initiative=rng.randint(5, 16)),
                lambda: fight.join(name),  # noqa: B023
                lambda: fight.leave(name),  # noqa: B023
                lambda: game.adjust(name, add="unconscious"),  # noqa: B023
                lambda: game.adjust(name, remove="unconscious"),  # noqa: B023
                lambda: fight.initiative(name, rng.randint(5, 16)),  # noqa: B023
                lambda: fight.initiative(name, before=other),  # noqa: B023
            ]
        )
        turn = fight.turn
        with suppress(gm.GmkitError):
            change()
        assert fight.turn == turn
        if rng.random() < 0.7:
            battle, now = fight._battle, fight.round
            able = {each.name for each in battle.fighters if not battle.why_down(each)}
            down = {each.name for each in battle.fighters} - able
            entry = fight.next()
            if entry.round > now:
                assert able - excused <= set(had)
                had, excused = Counter(), set()
            excused |= down
            had.update([entry.turn] if entry.turn else [])
            assert entry.turn in able or not able
            assert max(had.values(), default=1) == 1
    assert fight.round > 3


def test_the_dying_lose_constitution_once_a_round_and_die_at_minus_three(game, fight):
    game.adjust("Bo Reyes", add="wounded")
    game.adjust("Bo Reyes", add="injured")
    news = [line for _ in range(16) for line in fight.next().news]
    assert news == [
        "Bo Reyes is dying: Constitution −1, and dead at −3",
        "Bo Reyes is dying: Constitution −2, and dead at −3",
        "Bo Reyes has died",
    ]
    assert fight.table.conditions["Bo Reyes"] == "wounded, dead"


def test_first_aid_stops_the_dying_even_after_the_end(game, fight):
    with pytest.raises(gm.GmkitError, match="not dying"):
        fight.first_aid("Bo")
    game.adjust("Bo Reyes", add="dying")
    next_round(fight)
    fight.end()
    assert set(fight.first_aid("Bo").conditions) == {"wounded", "unconscious", "helpless"}
    again = game.fight("Again", foes="Tough")
    game.adjust("Bo Reyes", add="dying")
    assert "Constitution −1" in "".join(line for _ in range(2) for line in again.next().news)


def test_with_everyone_down_each_next_is_one_round(game, fight):
    for name in fight.table.index:
        game.adjust(name, add="unconscious")
    assert [(entry.round, entry.turn) for entry in (fight.next(), fight.next())] == [
        (2, None),
        (3, None),
    ]


def test_a_lasting_hazard_gives_one_round_for_each_of_the_fights_until_it_runs_out(game, fight):
    game.adventure.add(game.adventure.npcs["Tough"].replace(armor=0, fortune=50))
    game.expose("Tough 1", "Fire", dice=[1])
    left = []
    for _ in range(3):
        next_round(fight)
        left.append(fight.table.fortune["Tough 1"])
    assert left[0] == 49 > left[1] == left[2]


def test_a_hazards_round_given_by_hand_is_not_given_again_and_leaving_it_ends_it(game):
    game.expose("Bo Reyes", "Smoke", dice=[1])
    fight = game.fight("Ambush", foes="Tough", initiative={"Ada": 20})
    game.expose("Bo Reyes", "Smoke", dice=[1])
    assert next_round(fight).news == []
    assert next_round(fight).news[0].startswith("Smoke. Bo Reyes")
    game.leave("Bo Reyes", "Smoke")
    assert next_round(fight).news == []


def test_players_roll_their_own_resistance_as_the_round_ends_and_can_be_overruled(game):
    game.expose("Ada", "Smoke", dice=[1])
    fight = game.fight("Duel", foes="Tough", party="Ada", initiative={"Ada": 20})
    with pytest.raises(gm.GmkitError, match="Nobody rolls against a hazard"):
        fight.next(resist_dice=[6, 6, 5])
    fight.next()
    assert "resisted" in fight.next(resist_dice=[6, 6, 5])._repr_html_()
    assert "failed" in game.overrule()._repr_html_()
    assert (fight.round, fight.turn) == (2, "Ada")
