"""A program written against a release keeps working: the public API may grow, but not change."""

import inspect
from pathlib import Path

import gmkit as gm
from tests.compatibility.surface import surface

RELEASED = (Path(__file__).parent / "public_api.txt").read_text(encoding="utf-8").splitlines()


def test_every_released_name_argument_and_flag_is_still_there():
    assert sorted(set(RELEASED) - set(surface())) == []


def test_nothing_is_public_by_accident():
    """To add to the API, append these lines to public_api.txt."""
    assert sorted(set(surface()) - set(RELEASED)) == []


def test_every_name_at_the_front_door_says_what_it_is():
    names = [(module, name) for module in (gm, gm.aimten) for name in module.__all__]
    assert [name for module, name in names if not inspect.getdoc(getattr(module, name))] == []
