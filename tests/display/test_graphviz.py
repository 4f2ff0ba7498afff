import pytest

import gmkit as gm
from gmkit.display.graphviz import lay_out_dot


def test_a_failure_is_a_refusal_and_does_not_spoil_the_next_graph():
    with pytest.raises(gm.GmkitError, match="cannot lay this trail out"):
        lay_out_dot("digraph { a /* b }")
    assert [node["name"] for node in lay_out_dot("digraph { c }")["objects"]] == ["c"]
