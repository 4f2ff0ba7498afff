"""Conditions, and what they do to tests."""

from collections.abc import Collection
from typing import Annotated

from gmkit.model import one_of

PENALTIES = {"wounded": -2, "injured": -1}
INCAPACITATING = ("taken out", "dying", "unconscious", "helpless")
FAILS_FOCUS = {"blinded": "Seeing", "deafened": "Hearing"}
FATIGUE = ("fatigued", "exhausted", "helpless")
TRACKED_ONLY = ("hindered", "restrained", "prone", "free-fall")
CONDITIONS = tuple(
    dict.fromkeys((*PENALTIES, *INCAPACITATING, *FAILS_FOCUS, *FATIGUE, *TRACKED_ONLY))
)

Condition = Annotated[str, one_of("condition", CONDITIONS)]


def penalty(conditions: Collection[str]) -> tuple[tuple[str, int], ...]:
    """What conditions take off every test. Wounded counts in place of injured."""
    return tuple((name, amount) for name, amount in PENALTIES.items() if name in conditions)[:1]


def incapacity(conditions: Collection[str]) -> str | None:
    """The condition that keeps someone from making any test, if there is one."""
    return next((name for name in INCAPACITATING if name in conditions), None)


def impairment(conditions: Collection[str], focus: str | None) -> str | None:
    """The condition that fails every test of this focus, if there is one."""
    failing = (name for name, lost in FAILS_FOCUS.items() if lost == focus)
    return next((name for name in failing if name in conditions), None)
