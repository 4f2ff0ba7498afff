"""A program written against a release keeps working: the public API may grow, but not change."""

import inspect

import pytest

import gmkit as gm
from tests.compatibility.surface import (
    arguments,
    broken,
    declared_tables,
    listed,
    surface,
    tables,
    unlisted,
)


def test_every_released_name_argument_and_flag_is_still_there():
    assert broken(listed(), surface()) == []


def test_nothing_is_public_by_accident():
    """To add to the API, put these lines in api/FEATURE.txt. surface.py prints them."""
    assert unlisted(listed(), surface()) == []


def test_the_scripts_lead_to_every_dataframe():
    """To reach another, yield its owner from `results` in tests/campaign/scripts/FEATURE.py."""
    assert declared_tables() == {title for title, _ in tables()}


def test_a_required_argument_may_gain_a_default_which_is_then_a_promise_too():
    old, new = arguments("f", lambda a, *, b: 0), arguments("f", lambda a=(), *, b="=": 0)
    assert broken(old, new) == []
    assert unlisted(old, new) == ["f(1, a=())", "f(*, b='=')"]


@pytest.mark.parametrize(
    ("changed", "lost"),
    [
        (lambda a, b: 0, "f(2, b=1)"),
        (lambda a, b=2: 0, "f(2, b=1)"),
        (lambda a, *, b=1: 0, "f(2, b=1)"),
        (lambda aa=0, b=1: 0, "f(1, a)"),
    ],
)
def test_no_other_change_to_an_argument_is_accepted(changed, lost):
    assert broken(arguments("f", lambda a, b=1: 0), arguments("f", changed)) == [lost]


def test_every_name_at_the_front_door_says_what_it_is():
    names = [(module, name) for module in (gm, gm.aimten) for name in module.__all__]
    assert [name for module, name in names if not inspect.getdoc(getattr(module, name))] == []
