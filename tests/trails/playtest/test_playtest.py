"""The playtest against cases worked out by hand, the exact odds, and real campaign moves."""

import json
import math
import random
import statistics
from pathlib import Path

import pytest
from typer.testing import CliRunner

import gmkit as gm
from gmkit.cli import app
from tests.trails.playtest.by_moves import Table

SAMPLE = Path(__file__).parents[3] / "notebooks" / "short-water.yaml"
ADA = gm.Character("Ada", perception=1, communication=1)
EVEN = "Strength TN 11"


def adventure(steps, *events, **keys):
    trail = gm.Trail("T")
    for kind, name, own in steps:
        getattr(trail, kind)(name, **own)
    return gm.Adventure("A", trails=trail, events=events, party=ADA, **keys)


def near(share, runs):
    return pytest.approx(share, abs=4 * math.sqrt(max(share * (1 - share), 1 / runs) / runs))


THREE_DOORS = [
    *(("lead", name, {}) for name in "ABC"),
    ("reveal", "Truth", {"after": "A"}),
]


@pytest.mark.parametrize(("at", "share"), [("59m", 0), ("1h", 1 / 3), ("2h", 2 / 3), ("3h", 1)])
def test_an_event_happens_when_the_clock_goes_past_its_time(at, share):
    flood = gm.Event("Flood", at=at, closes="A")
    trial = adventure(THREE_DOORS, flood, lead_takes="1h").playtest(runs=2000)
    assert trial.solved == near(share, 2000)
    assert trial.steps.closed["A"] == pytest.approx(1 - trial.solved)
    assert trial.events.happened["Flood"] == 1


def test_scenes_and_hours_are_taken_at_the_goal_but_the_run_plays_on():
    trial = adventure(THREE_DOORS, lead_takes="2h").playtest(runs=2000)
    assert (trial.runs.hours == 2 * trial.runs.scenes).all()
    assert trial.runs.scenes.value_counts(normalize=True).to_dict() == dict.fromkeys(
        (1, 2, 3), near(1 / 3, 2000)
    )
    assert (trial.steps.found == 1).all()


def test_an_unsolved_run_ends_at_its_last_step_and_not_at_a_late_event():
    steps = [("lead", "A", {"takes": "1h", "chance": 0}), ("reveal", "Truth", {"after": "A"})]
    trial = adventure(steps, gm.Event("Dawn", at="9h")).playtest(runs=3)
    assert trial.runs.to_dict("list") == {
        "solved": [False] * 3,
        "scenes": [1] * 3,
        "hours": [1] * 3,
    }


def test_each_roll_takes_time_and_each_miss_ticks():
    door = {"test": EVEN, "tries": 3, "takes": "1h", "on_miss": "Alarm"}
    steps = [("lead", "Door", door), ("reveal", "Truth", {"after": "Door"})]
    trial = adventure(steps, gm.Event("Alarm", ticks=2, closes="Door")).playtest(runs=4000)
    assert trial.solved == near(3 / 4, 4000)
    assert trial.events.happened["Alarm"] == pytest.approx(1 - trial.solved)
    assert set(trial.runs.hours) == {1, 2}


def test_a_find_averts_an_event_and_events_set_each_other_off():
    steps = [
        ("clue", "Valve", {"chance": 0.25}),
        ("lead", "Thugs", {"reserve": True}),
        ("reveal", "Truth", {"after": "Thugs"}),
    ]
    first = gm.Event("Flood", at="1h", unless="Valve")
    second = gm.Event("Men", after="Flood", delay="2h", springs="Thugs")
    trial = adventure(steps, first, second).playtest(runs=2000)
    assert trial.solved == trial.events.happened["Men"] == near(3 / 4, 2000)
    assert set(trial.runs[trial.runs.solved].hours) == {3}


def test_a_retired_npc_takes_their_clues_along():
    steps = [
        ("lead", "Bar", {"takes": "2h"}),
        ("clue", "Rumor", {"after": "Bar", "npc": "Wick"}),
        ("reveal", "Truth", {}),
    ]
    wick, gone = gm.NPC("Wick", attitude="friendly"), gm.Event("Gone", at="1h", retires="Wick")
    trial = adventure(steps, gone, npcs=wick).playtest(runs=10)
    assert (trial.solved, trial.steps.closed["Rumor"]) == (0, 1)
    assert trial._data()["failed"] == {"nudge": 0, "time": 1, "dice": 0}


def test_runs_that_needed_a_nudge_are_told_from_those_lost_to_dice():
    steps = [
        ("clue", "Note", {"chance": 0.8}),
        ("lead", "Mill", {"after": "Note"}),
        ("lead", "Pub", {"red_herring": True, "after": "Note"}),
        ("reveal", "Truth", {"after": "Mill"}),
    ]
    late = gm.Event("Dawn", at="9h", closes="Truth")
    trial = adventure(steps, late).playtest(follow=0.5, runs=4000)
    data = trial._data()
    assert data["failed"] == {"nudge": near(0.4, 4000), "time": 0, "dice": near(0.2, 4000)}
    assert trial.steps.dropped["Mill"] == data["failed"]["nudge"]
    assert [(each["step"], each["solved"]) for each in data["stuck"]] == [
        ("Mill", near(0.8, 1000)),
        ("Note", near(0.5, 1000)),
    ]


def random_adventure(seed):
    dice, steps = random.Random(seed), []
    names = [f"S{number}" for number in range(9)]
    for place, name in enumerate(names):
        kind = "reveal" if place == 8 else dice.choice(["lead", "lead", "clue", "clue", "reveal"])
        pool = [each for each in (names if dice.random() < 0.3 else names[:place]) if each != name]
        keys = {"after": dice.sample(pool, min(len(pool), dice.randint(1, 3)))} if place else {}
        keys["needs"] = dice.choice(["any", "any", "any", "all"])
        keys |= dice.choice(
            [
                {},
                {},
                {"chance": 0.6, "tries": dice.choice([1, 2])},
                {"test": "Perception TN 10"},
                {"test": "Perception TN 9", "threshold": 7, "tries": 3},
                {"npc": "Wick", "attitude": dice.choice(["open", "friendly"])},
                {"npc": "Wick", "attitude": "very friendly", "sway": "Intimidation", "chance": 0.8},
            ]
        )
        if kind == "clue" and place > 1 and dice.random() < 0.3:
            keys["same_as"] = names[place - 1]
        steps.append(("lead" if not place else kind, name, keys))
    return adventure(steps, npcs=gm.NPC("Wick"), lead_takes="1h")


@pytest.mark.parametrize("seed", range(24))
def test_without_events_every_share_is_the_exact_odds(seed):
    prepared, dice = random_adventure(seed), random.Random(seed)
    options = {"follow": dice.choice([1, 0.75, 0.5]), "skip": dice.choice([(), (), "S3"])}
    options |= {"tries": dice.choice([1, 2]), "fortune": dice.choice([0, 4])}
    odds, trial = prepared.trails[0].odds(ADA, **options), prepared.playtest(runs=1500, **options)
    assert trial.steps.found.to_dict() == {name: near(odds[name], 1500) for name in odds}
    assert trial.solved == trial.steps.found["S8"]
    assert (trial.steps.sum(axis=1) < 1.000001).all()


@pytest.mark.parametrize("seed", range(6))
def test_in_play_every_share_is_the_live_odds(seed):
    game = gm.Campaign(random_adventure(seed), seed=seed)
    for _ in range(3):
        for name in game.steps.query("status == 'open'").index[:1]:
            game.investigate(name, force=True)
    odds, trial = game.odds(follow=0.6), game.playtest(follow=0.6, runs=1500)
    assert trial.steps.found.to_dict() == {name: near(odds[name], 1500) for name in odds}


def test_it_agrees_with_runs_played_through_real_moves():
    steps = [
        ("lead", "Pub", {"takes": "2h"}),
        ("lead", "Door", {"test": EVEN, "tries": 2, "takes": "30m", "on_miss": "Alarm"}),
        ("clue", "Valve", {"after": "Pub", "chance": 0.4}),
        ("clue", "Log", {"after": "Door", "test": EVEN, "threshold": 5, "tries": 3, "takes": "1h"}),
        ("lead", "Thugs", {"reserve": True}),
        ("reveal", "Truth", {"after": ["Log", "Thugs"], "needs": 1}),
    ]
    prepared = adventure(
        steps,
        gm.Event("Flood", at="3h", unless="Valve", closes=["Log", "Truth"]),
        gm.Event("Alarm", ticks=2),
        gm.Event("Men", after="Alarm", delay="1h", springs="Thugs"),
    )
    runs, trial = 250, prepared.playtest(runs=4000)
    solved, scenes, hours, found, happened = zip(
        *(Table(prepared, "Truth", seed).play() for seed in range(runs)), strict=True
    )
    assert statistics.mean(solved) == near(trial.solved, runs)
    for played, column in ((scenes, trial.runs.scenes), (hours, trial.runs.hours)):
        assert set(played) <= set(column)
        error = 4 * column.std() / math.sqrt(runs)
        assert statistics.mean(played) == pytest.approx(column.mean(), abs=error)
    for sets, shares in ((found, trial.steps.found), (happened, trial.events.happened)):
        for name, share in shares.items():
            assert sum(name in each for each in sets) / runs == near(share, runs), name


def test_in_play_it_starts_from_the_clock_the_ticks_and_the_events_as_they_stand():
    door = {"test": EVEN, "tries": 3, "takes": "1h", "on_miss": "Alarm"}
    steps = [("lead", "Door", door), ("reveal", "Truth", {"after": "Door"})]
    alarm, flood = gm.Event("Alarm", ticks=2, closes="Door"), gm.Event("F", at="9h", closes="Door")
    game = gm.Campaign(adventure(steps, alarm, flood))
    game.miss("Door")
    trial = game.playtest(runs=2000)
    assert (trial.solved, set(trial.runs.hours)) == (near(1 / 2, 2000), {1})
    game.event("Alarm").avert()
    assert game.playtest(runs=2000).solved == near(3 / 4, 2000)
    game.wait("7h30m")
    assert game.playtest(runs=10).solved == 0
    game.event("F").delay("30m")
    assert game.playtest(runs=2000).solved == near(1 / 2, 2000)
    game.event("F").happen()
    assert game.playtest(runs=10).events.happened.to_dict() == {"Alarm": 0, "F": 1}


def test_it_covers_every_trail_and_aims_at_the_first_ones_goal():
    first, second = gm.Trail("First"), gm.Trail("Second")
    first.lead("A"), first.reveal("One", after="A"), first.reveal("Hook", optional=True, after="A")
    second.lead("B"), second.reveal("Two", after="B", chance=0)
    prepared = gm.Adventure("A", trails=[first, second])
    trial = prepared.playtest(runs=200)
    assert (repr(trial), set(trial.runs.scenes)) == (
        "Playtest('One': solved in 100% of 200 runs)",
        {1, 2},
    )
    assert prepared.playtest(goal="two", runs=10).solved == 0
    assert 0 < trial.margin < 0.02


def test_a_story_tells_the_run_that_the_table_has_and_a_playtest_repeats():
    sample = gm.load(SAMPLE)
    trial = sample.playtest(follow=0.75, runs=40)
    assert trial.runs.equals(sample.playtest(follow=0.75, runs=40).runs)
    for number, row in trial.runs.iterrows():
        ending = repr(trial.story(number)).splitlines()[-1]
        assert ending.startswith(f"Solved in {row.scenes} scenes" if row.solved else "Unsolved")
    with pytest.raises(gm.GmkitError, match="from 0 to 39"):
        trial.story(40)


def test_the_card_answers_how_often_then_how_long_then_where_and_keeps_text_as_text():
    steps = [
        ("lead", "<b>A</b>", {"chance": 0.5, "takes": "1h"}),
        ("reveal", "T", {"after": "<b>A</b>"}),
    ]
    html = adventure(steps).playtest(runs=200)._repr_html_()
    places = [html.index(each) for each in ("solve it in", "It takes them", "Where they got stuck")]
    assert places == sorted(places)
    assert "<b>A" not in html


def test_the_flood_catches_some_of_the_samples_tables_and_not_most():
    assert 0.1 < gm.load(SAMPLE).playtest(runs=500)._data()["failed"]["time"] < 0.4


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"follow": 75}, "write 0.75"),
        ({"runs": 1_000_001}, "1000000"),
        ({"runs": 0}, "runs"),
        ({"goal": "Trth"}, "Did you mean 'Truth'"),
        ({"skip": "Z9"}, "No step named"),
    ],
)
def test_a_bad_option_is_refused(keys, cause):
    with pytest.raises(gm.GmkitError, match=cause):
        adventure(THREE_DOORS).playtest(**keys)


def test_the_command_prints_the_same_figure_as_text_and_as_json():
    def printed(*flags):
        return CliRunner().invoke(app, ["playtest", str(SAMPLE), "--runs", "100", *flags])

    trial = gm.load(SAMPLE).playtest(follow=0.75, runs=100)
    assert json.loads(printed("--follow", "75%", "--json").stdout)["solved"] == trial.solved
    assert printed("--follow", "0.75").stdout.strip() == str(trial)
    refused = printed("--follow", "75")
    assert (refused.exit_code, "write 0.75" in refused.stderr) == (2, True)
