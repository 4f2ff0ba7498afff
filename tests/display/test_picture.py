import subprocess
import sys
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given

import gmkit as gm
from gmkit.display.picture import trail_drawing, trail_svg
from tests.display.drawings import (
    AWKWARD,
    along,
    arrows,
    box,
    cards,
    every_key,
    numbers,
    tangles,
    with_class,
    words,
)

TESTS = Path(__file__).parents[1]


def benchmark(name):
    return gm.load(TESTS / "data" / "trails" / f"{name}.yaml").trails[0]


def distance(point, rectangle):
    (x, y), (left, top, right, bottom) = point, rectangle
    return max(left - x, x - right, top - y, y - bottom)


def assert_tidy(svg):
    boxes = {name: box(card) for name, card in cards(svg).items()}
    for a, b in combinations(boxes.values(), 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]
    root = ElementTree.fromstring(svg)
    x, y = numbers(with_class(root, "steps")[0].get("transform"))
    page = (-x, -y, float(root.get("width")) - x, float(root.get("height")) - y)
    assert all(max(distance(b[:2], page), distance(b[2:], page)) < 0 for b in boxes.values())
    for (source, target), arrow in arrows(svg).items():
        path = list(along(arrow))
        assert distance(path[0], boxes[source]) < 8
        assert distance(path[-1], boxes[target]) < 8
        assert all(distance(point, page) < 0 for point in path)
        low, high = min(y for _, y in path), max(y for _, y in path)
        for name, each in boxes.items():
            if each[1] < high and each[3] > low:
                assert min(distance(point, each) for point in path) >= 0, (source, target, name)


@given(tangles())
def test_cards_never_overlap_and_no_arrow_crosses_one(trail):
    svg = trail_svg(trail)
    assert cards(svg).keys() == {step.name for step in trail.steps}
    assert arrows(svg).keys() == set(trail.graph.edges)
    assert_tidy(svg)


@pytest.mark.parametrize("name", ["acts-40", "loops-40", "web-130", "backtrack-200"])
def test_large_trails_are_as_tidy(name):
    assert_tidy(trail_svg(benchmark(name)))


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("Dock", "Open from the start Automatic"),
        ("Manifest", "Security focus or Perception (Searching) TN 13"),
        ("Story", "Only if Clerk is at least Friendly"),
        ("Warehouse", "Needs any of 4 Automatic Hazard: Coolant leak Has a picture"),
        ("Log", "Intelligence TN 11, threshold 10, 5 tries"),
        ("Papers", "Intelligence TN 11, 3 tries"),
        ("Copy", "Automatic Second way to Papers"),
        ("Flag", "Red herring Automatic"),
        ("Thugs", "Held in reserve Automatic"),
        ("Truth", "Needs 3 of 4 clues The GM gives it"),
    ],
)
def test_a_card_says_how_its_step_is_unlocked(step, said):
    assert words(cards(trail_svg(every_key()))[step], "fact") == said


def test_a_gate_with_no_attitude_shows_the_one_at_which_the_npc_complies():
    trail = gm.Trail("Gate")
    trail.clue("Story", npc=gm.NPC("Clerk", complies_at="neutral"))
    assert "Only if Clerk is at least Neutral" in words(cards(trail_svg(trail))["Story"], "fact")


def test_kinds_differ_in_shape_and_are_all_in_the_legend():
    trail = gm.Trail("Shapes")
    for add, name in ((trail.lead, "A"), (trail.clue, "B"), (trail.reveal, "C")):
        add(name)
    svg = trail_svg(trail)
    shapes = [with_class(card, "shape")[0] for card in cards(svg).values()]
    assert len({(shape.tag, shape.get("d", "").count("L")) for shape in shapes}) == 3
    (legend,) = with_class(ElementTree.fromstring(svg), "legend")
    assert {"Shapes", "Lead", "Clue", "Reveal"} <= set(legend.itertext())


def test_implied_arrows_and_second_ways_are_told_from_written_arrows():
    drawn = arrows(trail_svg(every_key()))
    assert drawn["Dock", "Manifest"].get("class") == "arrow"
    assert drawn["Manifest", "Truth"].get("class") == "arrow implied"
    assert drawn["Copy", "Papers"].get("class") == "arrow same-as"


def test_a_loop_leaves_its_start_at_the_top_whatever_the_order_of_definition():
    trail = gm.Trail("Loop")
    trail.lead("Last", after="Middle", to="First")
    trail.lead("Middle", after="First")
    trail.lead("First", needs=0)
    tops = {name: box(card)[1] for name, card in cards(trail_svg(trail)).items()}
    assert tops["First"] < tops["Middle"] < tops["Last"]


def test_odds_and_statuses_are_shown_and_move_no_card():
    trail = every_key()
    bare = cards(trail_svg(trail))
    live = cards(trail_svg(trail, odds={"Log": "74%"}, statuses={"Dock": "found"}))
    assert [box(card) for card in bare.values()] == [box(card) for card in live.values()]
    assert words(live["Log"], "odds") == "74%"
    assert live["Dock"].get("class") == "step lead found"
    assert live["Log"].get("class") == "step clue hidden"
    marks = ["".join(mark.itertext()).strip() for mark in with_class(live["Log"], "mark")]
    assert marks == ["hidden", "open", "found", "missed", "lost"]


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text(name):
    trail = gm.Trail(name)
    trail.lead(name, hazard=name, npc=name)
    trail.clue("Next", after=name)
    svg = trail_svg(trail, odds={name: name})
    tags = {each.tag.partition("}")[2] for each in ElementTree.fromstring(svg).iter()}
    assert tags == {"svg", "title", "style", "rect", "g", "path", "text"}
    assert words(cards(svg)[name], "name").replace(" ", "") == name.replace(" ", "")
    assert list(arrows(svg)) == [(name, "Next")]


def test_a_control_character_does_not_break_the_document():
    trail = gm.Trail("Pasted")
    trail.lead("Dock\x019")
    assert list(cards(trail_svg(trail))) == ["Dock\ufffd9"]


def test_the_bytes_are_the_same_in_another_process():
    code = (
        "from tests.display.drawings import every_key; from gmkit.display.picture import *;"
        "print(ascii(trail_svg(every_key())))"
    )
    other = subprocess.check_output([sys.executable, "-c", code], cwd=TESTS.parent, text=True)
    assert other.strip() == ascii(trail_svg(every_key()))


def test_an_empty_trail_says_how_to_begin():
    assert "No steps yet" in words(ElementTree.fromstring(trail_svg(gm.Trail("New"))), "remark")


@pytest.mark.parametrize("graph", [nx.star_graph(20), nx.empty_graph(30), nx.path_graph(30)])
def test_a_wide_or_a_long_trail_fits_a_cell(graph):
    assert trail_drawing(gm.Trail.from_graph(nx.DiGraph(graph))).width < 1200


def test_the_sample_is_tidy_and_fits_a_cell():
    drawing = trail_drawing(gm.load(TESTS.parent / "notebooks" / "short-water.yaml").trails[0])
    assert_tidy(drawing.svg)
    assert drawing.width < 1200


def test_a_focus_view_holds_the_nearest_steps_and_marks_where_it_is_cut():
    drawing = trail_drawing(every_key(), around="log", most=4)
    near = cards(drawing.svg)
    assert near.keys() == set(drawing.names) == {"Log", "Warehouse", "Bar", "Truth"}
    cut = {name for name, card in near.items() if "Continues" in words(card, "fact")}
    assert cut == {"Warehouse", "Bar", "Truth"}


def test_600_steps_are_drawn_whole_and_601_are_not():
    def chain(length):
        return gm.Trail.from_graph(nx.path_graph(length, nx.DiGraph))

    assert len(cards(trail_svg(chain(600)))) == 600
    svg = trail_svg(chain(601), around="300")
    assert {int(name) for name in cards(svg)} == set(range(250, 350))
    remark = words(ElementTree.fromstring(svg), "remark")
    assert remark == "Showing the 100 of 601 steps nearest to “300”."
    cut = [name for name, card in cards(svg).items() if "Continues" in words(card, "fact")]
    assert cut == ["250", "349"]
    assert "500" in cards(trail_svg(chain(601), statuses={"500": "open"}))


def test_a_thicket_of_arrows_is_cut_down_too():
    svg = trail_svg(gm.Trail.from_graph(nx.complete_graph(60, nx.DiGraph)))
    assert 10 < len(cards(svg)) < 60
    assert "of 60 steps" in words(ElementTree.fromstring(svg), "remark")


def test_a_reveal_that_follows_very_many_clues_says_so_in_place_of_arrows():
    trail = gm.Trail("Many")
    trail.reveal("Truth")
    for number in range(40):
        trail.clue(f"Clue {number}")
    svg = trail_svg(trail)
    assert not arrows(svg)
    assert "Needs all 40 clues" in words(cards(svg)["Truth"], "fact")
