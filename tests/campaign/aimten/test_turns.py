import pytest

import gmkit as gm


def test_a_turn_holds_any_number_of_fast_memories_and_then_no_slow_one(talk, forbidden):
    for memory in ("Step", "Glance", "Step"):
        assert not talk.use("Ash", memory).forced
    forbidden("single slow memory", talk.use, "Ash", "Climb")


@pytest.mark.parametrize("second", ["Climb", "Lunge", "Step"])
def test_no_power_follows_a_slow_one_until_the_next_turn(talk, forbidden, second):
    talk.use("Ash", "Climb")
    forbidden("single slow memory", talk.use, "Ash", second)
    for _ in range(3):
        talk.end_turn()
    assert talk.use("Ash", second).round == 2


def test_latent_memories_and_other_peoples_turns_are_off_limits(talk, forbidden):
    forbidden("Parry is latent", talk.use, "Ash", "Parry")
    forbidden("It is Ash's turn", talk.use, "Wren", "Hum")
    forbidden("It is Ash's turn", talk.say, "Wren", "Wait!")
    with pytest.raises(gm.GmkitError, match="It is Ash's turn, not Wren's"):
        talk.end_turn("Wren")


def test_a_forced_action_out_of_turn_costs_no_turn(talk):
    talk.use("Wren", "Hum", force=True)
    assert talk.end_turn().turn == "Wren"


def test_a_turn_cannot_end_until_every_instinct_is_resolved(talk, forbidden):
    talk.trigger("Ash", "Flinch")
    talk.trigger("Wren", "Duck")
    talk.resolve("Ash", "Flinch")
    assert talk.pending == [("Wren", "Duck")]
    forbidden("must be resolved.*Wren's Duck", talk.end_turn)
    forbidden("must be resolved", talk.leave, "Wren")
    forbidden("must be resolved", talk.end)
    talk.resolve("Wren", "Duck")
    assert talk.end_turn().turn == "Wren"
    assert not talk.use("Wren", "Hum").forced


def test_a_slow_instinct_bars_powers_for_the_rest_of_the_turn(talk, forbidden):
    talk.use("Ash", "Step")
    talk.trigger("Ash", "Freeze")
    talk.resolve("Ash", "Freeze")
    forbidden("slow instinct bars powers", talk.use, "Ash", "Step")
    assert talk.say("Ash", "I cannot move.", dice=[9]).dice == (9,)


def test_only_fast_instincts_fire_beside_a_slow_power(talk, forbidden):
    talk.trigger("Ash", "Flinch")
    talk.resolve("Ash", "Flinch")
    talk.use("Ash", "Climb")
    assert not talk.trigger("Ash", "Flinch").forced
    forbidden("single slow memory", talk.trigger, "Ash", "Freeze")


@pytest.mark.parametrize(
    ("move", "args", "cause"),
    [
        ("use", ("Ash", "Flinch"), "is an instinct"),
        ("trigger", ("Ash", "Step"), "is a power"),
        ("resolve", ("Ash", "Flinch"), "is not triggered"),
        ("use", ("Ash", "Lung"), "Did you mean 'Lunge'"),
        ("use", ("Wolf", "Bite"), "Wolf is not in 'Toll'"),
        ("say", ("Ash", " "), "says nothing"),
        ("attempt", ("Ash", "Agilty"), "Did you mean 'Agility'"),
        ("attempt", ("Ash", 0), "0 dice cannot be rolled"),
        ("contest", ("Ash", "ash"), "takes two creatures"),
        ("fight_or_flight", ("Ash", -1), "would not change"),
        ("swap", ("Ash",), "Nothing is swapped"),
        ("post", ("Ash",), "not played by post"),
        ("join", ("Ash",), "already"),
        ("calm", (), "is not combat"),
    ],
)
def test_a_move_that_makes_no_sense_says_why(game, talk, move, args, cause):
    with pytest.raises(gm.GmkitError, match=cause):
        getattr(talk, move)(*args)
    assert len(game.journal) == 1


@pytest.mark.parametrize(("dice", "success"), [([1, 7, 2], True), ([6, 6, 6], False)])
def test_one_die_at_the_target_succeeds(talk, dice, success):
    assert talk.attempt("Ash", "agility", target=7, dice=dice).success is success
    assert talk.use("Ash", "Lunge", target=7, dice=dice).success is success


def test_a_roll_has_a_die_for_each_point(talk):
    assert len(talk.attempt("Ash", "Agility").dice) == 3
    assert len(talk.attempt("Wren", 4).dice) == 4
    assert len(talk.say("Ash", "Hello.").dice) == 2
    assert talk.use("Ash", "Step").success is None


@pytest.mark.parametrize(
    ("ash", "wren", "winner"), [([3, 8], [9], "Wren"), ([1, 9], [9], "Ash"), ([4], [4], None)]
)
def test_the_higher_roll_wins_a_contest_and_the_encounter_stays_social(talk, ash, wren, winner):
    entry = talk.contest("Ash", "Wren", dice={"Ash": ash, "Wren": wren})
    assert (entry.winner, entry.type) == (winner, "social")


def test_dialogue_is_free_and_its_roll_decides_a_lie(fight):
    fight.use("Ash", "Climb")
    assert "Lie believed" in fight.say("Ash", "We are many.", lie=True, dice=[6, 1])._repr_html_()
    assert "Lie seen through" in fight.say("Ash", "Armed!", lie=True, dice=[5, 1])._repr_html_()
    assert fight.log.lie.dropna().tolist() == [True, True]


def test_a_swap_is_for_the_start_of_the_first_turn_after_a_change(talk, forbidden):
    forbidden("not Wren's turn", talk.swap, "Wren", active="Whistle")
    talk.swap("Ash", active="Parry", latent="Lunge")
    talk.use("Ash", "Parry")
    forbidden("Ash has already acted in this turn", talk.swap, "Ash", latent="Parry")
    for _ in range(4):
        talk.end_turn()
    forbidden("has not changed since Wren's last turn", talk.swap, "Wren", active="Whistle")
    talk.set_side("Keeper", "foe")
    assert not talk.swap("Wren", active="Whistle").forced


def test_a_change_during_your_turn_opens_the_window_in_your_next(talk, forbidden):
    talk.use("Ash", "Lunge", on="keeper")
    forbidden("already acted in this turn", talk.swap, "Ash", latent="Lunge")
    for _ in range(3):
        talk.end_turn()
    assert not talk.swap("Ash", latent="Lunge").forced


def test_a_swap_must_fit_the_scores_and_leaves_the_order_alone(talk, forbidden):
    forbidden("would cost 4 Agility", talk.swap, "Ash", active="Parry")
    talk.swap("Ash", latent="Lunge")
    assert list(talk.order.index) == ["Ash", "Wren", "Keeper"]
    assert talk.creatures.latent["Ash"] == ("Lunge", "Parry")
    talk.join("Wolf")
    assert list(talk.order.index) == ["Wolf", "Wren", "Ash", "Keeper"]


def test_fight_or_flight_incapacitates_at_vitality_in_combat_and_else_at_physique(talk, forbidden):
    assert talk.fight_or_flight("Ash", 2).incapacitated
    assert not talk.fight_or_flight("Wren", 2).incapacitated
    assert talk.waiting == ["Wren", "Keeper"]
    forbidden("Ash is incapacitated", talk.attempt, "Ash")
    talk.join("Wolf")
    assert talk.waiting == ["Ash", "Wolf", "Keeper"]
    assert talk.fight_or_flight("Wren", -9).total == 0
    assert talk.waiting == ["Ash", "Wolf", "Wren", "Keeper"]


def test_with_nobody_able_the_round_waits(fight):
    for name in ("Ash", "Wren", "Wolf"):
        fight.fight_or_flight(name, 3)
    assert (fight.turn, fight.round) == (None, 1)
    assert fight.fight_or_flight("Wren", -2).turn == "Wren"
