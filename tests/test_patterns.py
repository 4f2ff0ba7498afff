"""Python 3.11.2, which Debian 12 ships, matches possessive groups such as `(?:a|b)*+` wrongly.

`gmkit.files.disk.repeated` means the same and works. So does `[ab]*+`, which is no group.
"""

import ast
import re
import tracemalloc
from pathlib import Path

import pytest

import gmkit
from gmkit.files.disk import repeated

# Escapes and sets are matched first, so that a bracket in one is not taken for a group's end.
PIECE = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|(\)(?:[*+?]|\{[\d,]*\})\+)", re.DOTALL)


def possessive_groups(source):
    """The lines of the strings that have one. Any string counts, as patterns are built in parts."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and any(PIECE.findall(node.value))
    ]


def test_no_pattern_has_a_possessive_group():
    assert [
        f"{path}:{line}"
        for path in Path(gmkit.__file__).parent.rglob("*.py")
        for line in possessive_groups(path.read_text(encoding="utf-8"))
    ] == []


@pytest.mark.parametrize("source", ['"(?:a|b)*+"', '"(a)++"', '"(a){2,}+"', 'f"(?:{a}|[b])?+"'])
def test_a_possessive_group_is_noticed(source):
    assert possessive_groups(source) == [1]


@pytest.mark.parametrize("source", ['"(?>(?:a|b)*)"', '"[ab]*+"', r'r"\)++"', '"[()*+]"'])
def test_what_works_is_let_through(source):
    assert possessive_groups(source) == []


def test_a_repeat_gives_nothing_back():
    assert re.match(repeated("a|-(?!>)"), "a-a->b")[0] == "a-a"
    assert re.match(repeated("a|b") + "b", "ab") is None
    assert re.match(repeated("a", at_least_once=True), "b") is None


def test_a_long_repeat_takes_little_memory():
    pattern, text = re.compile(repeated("a|-(?!>)")), "a-" * 250_000
    tracemalloc.start()
    try:
        assert pattern.match(text).end() == len(text)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()
