import networkx as nx
import pytest

import gmkit as gm


def test_after_and_to_draw_the_same_arrow_and_may_name_a_later_step():
    one, other = gm.Trail("T"), gm.Trail("T")
    one.lead("A", to="b")
    one.clue("B")
    other.lead("A")
    other.clue("B", after=" a ")
    assert list(one.graph.edges) == [("A", "B")]
    assert one == other


def test_names_are_checked_on_first_use():
    trail = gm.Trail("T")
    trail.lead("Ledger")
    trail.clue("Entry", after="ledgr")
    with pytest.raises(gm.GmkitError, match=r"No step named 'ledgr'\. Did you mean 'Ledger'\?"):
        _ = trail.graph


def test_a_step_cannot_need_more_sources_than_it_has(hauler):
    trail = hauler.trails[0]
    trail.reveal("The owner did it", after=["Manifest", "Camera log", "Papers"], needs=4)
    with pytest.raises(gm.GmkitError, match="needs 4, but has only 3 sources"):
        _ = trail.graph


def test_defining_a_step_again_replaces_it_in_place(hauler):
    trail = hauler.trails[0]
    trail.clue("manifest", after="Dock 9")
    assert [step.name for step in trail.steps][:3] == ["Dock 9", "manifest", "Camera log"]
    assert not trail.graph.has_edge("manifest", "Warehouse")


def test_a_refused_step_leaves_the_old_one(hauler):
    trail = hauler.trails[0]
    with pytest.raises(gm.GmkitError, match="no target number"):
        trail.clue("Manifest", test="Perception")
    assert trail["Manifest"].test[0].tn == 13


def test_removing_a_step_drops_its_arrows(hauler):
    trail = hauler.trails[0]
    trail.remove("warehouse")
    assert "Warehouse" not in trail.graph
    assert trail.graph.in_degree("Papers") == 0


def test_arrows_follow_a_rename(hauler):
    trail = hauler.trails[0]
    trail.lead("Depot", was="Warehouse")
    assert set(trail.graph.pred["Depot"]) == {"Manifest", "Camera log"}
    assert list(trail.graph.succ["Depot"]) == ["Papers"]


def test_a_bare_reveal_follows_only_the_clues_that_count():
    trail = gm.Trail("T")
    trail.lead("Start")
    trail.clue("Counts", after="Start")
    trail.clue("Second way", after="Start", same_as="Counts")
    trail.clue("Herring", after="Start", red_herring=True)
    trail.clue("Reserve", reserve=True)
    trail.reveal("Truth")
    trail.clue("Aftermath", after="Truth")
    assert list(trail.graph.pred["Truth"]) == ["Counts"]


def test_second_ways_cannot_go_round_in_a_circle():
    trail = gm.Trail("T")
    trail.clue("A", same_as="B")
    trail.clue("B", same_as="A")
    with pytest.raises(gm.GmkitError, match="circle"):
        _ = trail.graph


def test_a_trail_comes_back_from_its_graph(hauler):
    trail = hauler.trails[0]
    trail.reveal("Bare")
    assert gm.Trail.from_graph(trail.graph) == trail


def test_the_graph_is_a_copy(hauler):
    trail = hauler.trails[0]
    trail.graph.clear()
    assert trail.graph.nodes["Camera log"] == {"kind": "clue", "focus": ["Security"]}


def test_any_digraph_is_a_trail_and_what_is_left_out_is_reported():
    graph = nx.cycle_graph(3, nx.DiGraph)
    graph.nodes[0]["color"] = "red"
    with pytest.warns(gm.GmkitWarning, match="'color'"):
        trail = gm.Trail.from_graph(graph)
    assert [(step.name, step.kind) for step in trail.steps] == [(n, "lead") for n in "012"]


def test_a_graph_without_directions_is_refused():
    with pytest.raises(gm.GmkitError, match="DiGraph"):
        gm.Trail.from_graph(nx.path_graph(3))


def test_changing_a_name_keeps_arrows_and_history_and_can_be_reversed(hauler):
    trail = hauler.trails[0]
    assert trail.change("Warehouse", name="Depot").was == ("Warehouse",)
    assert trail.change("Depot", name="Warehouse").was == ("Depot",)
    assert list(trail.graph.succ["Warehouse"]) == ["Papers"]
    with pytest.raises(gm.GmkitError, match="More than one step is named 'Papers'"):
        trail.change("Warehouse", name="Papers")
    assert len(trail.steps) == 6
