import pytest

import gmkit as gm
from gmkit.display.graphviz import parse_dot


def test_dot_is_read_with_its_labels():
    graph = parse_dot('digraph { "Café" -> bar [label="a receipt"] }')
    assert [node["name"] for node in graph["objects"]] == ["Café", "bar"]
    assert [(e["tail"], e["head"], e["label"]) for e in graph["edges"]] == [(0, 1, "a receipt")]


@pytest.mark.parametrize("text", ["digraph { a /* b }", "digraph " + "{" * 5000 + "}" * 5000])
def test_bad_dot_is_refused_and_does_not_spoil_the_next_graph(text):
    with pytest.raises(gm.GmkitError, match="cannot read this as DOT"):
        parse_dot(text)
    assert [node["name"] for node in parse_dot("digraph { c }")["objects"]] == ["c"]
