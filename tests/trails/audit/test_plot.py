"""What the audit says of events."""

import random
from itertools import permutations

import pytest

import gmkit as gm


def adventure(*events, **keys):
    """Three leads of an hour each, with a clue in each, and a reveal that needs them all."""
    trail = gm.Trail("T")
    for name in "ABC":
        trail.lead(name)
        trail.clue(f"Clue {name}", after=name, to="Truth", **(keys if name == "A" else {}))
    trail.reveal("Truth")
    trail.lead("Valve")
    trail.lead("Island", after="Atoll")
    trail.lead("Atoll", after="Island")
    return gm.Adventure("A", trails=trail, events=events, lead_takes="1h", npcs=gm.NPC("Wick"))


def said(adventure, code):
    table = adventure.trails[0].audit().table
    return " ".join(table[table.code == code].message)


@pytest.mark.parametrize(
    ("keys", "late"),
    [
        ({"at": "3h", "closes": "Truth"}, False),
        ({"at": "179m", "closes": "Truth"}, True),
        ({"at": "30m", "closes": "Truth"}, True),
        ({"at": "1h", "closes": "Truth", "unless": "Valve"}, False),
        ({"at": "30m", "closes": "Truth", "unless": "Valve"}, True),
        ({"at": "1h", "closes": "Clue A"}, False),
        ({"at": "1h", "closes": ["Clue A", "Clue B"]}, True),
        ({"at": "1h", "closes": "Valve"}, False),
        ({"after": "A", "closes": "B"}, False),
        ({"after": "A", "closes": "Clue A"}, True),
        ({"after": ["A", "B", "C"], "delay": "2h", "closes": "Truth"}, False),
        ({"after": ["A", "B", "C"], "delay": "1h", "closes": "Truth"}, True),
        ({"ticks": 1, "closes": "Truth"}, False),
        ({"at": "1h", "closes": ["Clue A", "Clue B"], "springs": "Clue B"}, False),
    ],
)
def test_a_goal_is_too_late_only_if_no_order_gets_there(keys, late):
    made = adventure(gm.Event("Flood", **keys))
    assert ("before “Flood” shuts the way" in said(made, "too-late")) == late
    assert made.trails[0].audit().grave == late


def test_a_witness_who_leaves_too_soon_shuts_the_way():
    made = adventure(gm.Event("Shuttle", at="30m", retires="Wick"), npc="Wick")
    assert "“Truth” cannot be reached before “Shuttle”" in said(made, "too-late")


@pytest.mark.parametrize("seed", range(40))
def test_too_late_agrees_with_trying_every_order(seed):
    dice, trail = random.Random(seed), gm.Trail("T")
    hours = {name: dice.randint(1, 3) for name in "ABCDE"}
    ends = {name: dice.randint(1, 7) for name in dice.sample(list(hours), 4)}
    for name in hours:
        trail.lead(name, takes=f"{hours[name]}h")
    trail.reveal("Truth", after=list(hours), needs=4)
    events = [gm.Event(f"End {name}", at=f"{ends[name]}h", closes=name) for name in ends]
    in_time = any(
        all(sum(map(hours.get, order[: n + 1])) <= ends.get(s, 99) for n, s in enumerate(order))
        for order in permutations(hours, 4)
    )
    assert bool(said(gm.Adventure("A", trails=trail, events=events), "too-late")) != in_time


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"after": "Island"}, "only after “Island”, which nothing leads to"),
        ({"after": "Clue A", "unless": "A"}, "finding “A” averts it"),
        ({}, "it has no trigger"),
    ],
)
def test_an_event_that_can_never_fall_due_is_told_why(keys, why):
    assert why in said(adventure(gm.Event("Flood", **keys)), "never-due")


@pytest.mark.parametrize(
    "keys", [{"after": ["Island", "A"]}, {"after": "Clue A", "unless": "B"}, {"ticks": 4}]
)
def test_an_event_that_can_fall_due_is_let_be(keys):
    assert not said(adventure(gm.Event("Flood", **keys)), "never-due")


def test_events_that_wait_for_each_other_never_fall_due():
    made = adventure(gm.Event("Hen", after="Egg"), gm.Event("Egg", after="Hen"))
    assert said(made, "never-due").count("can never fall due") == 2


def test_what_one_event_springs_can_set_off_another():
    made = adventure(gm.Event("Boat", at="1h", springs="Atoll"), gm.Event("Flood", after="Island"))
    assert not said(made, "never-due")


@pytest.mark.parametrize(("tries", "never"), [(2, True), (3, False), (None, False)])
def test_misses_must_be_able_to_fill_the_ticks(tries, never):
    made = adventure(gm.Event("Alarm", ticks=3), chance=0.5, tries=tries, on_miss="Alarm")
    assert ("give it 2 at most" in said(made, "never-due")) == never


def test_an_event_is_reported_once_in_an_adventure_of_two_trails():
    made, side = adventure(gm.Event("Flood", after="Island")), gm.Trail("Side")
    made.add(side)
    assert said(made, "never-due")
    assert "never-due" not in set(side.audit().table.code)
