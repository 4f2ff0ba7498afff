"""Conditions, and what they do to tests."""

from collections.abc import Collection
from typing import Annotated

from gmkit.model import one_of

PENALTIES = {"wounded": -2, "injured": -1}
INCAPACITATING = ("taken out", "dying", "unconscious", "helpless")
FAILS_FOCUS = {"blinded": "Seeing", "deafened": "Hearing"}
FATIGUE = ("fatigued", "exhausted", "helpless")
COUNTS_AS = {"injured": "fatigued", "wounded": "exhausted"}
LASTING = ("injured", "wounded", "taken out", "dying")
"""These do not pass when the hazard that gave them ends."""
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
    felt = in_effect(conditions)
    return next((name for name in INCAPACITATING if name in felt), None)


def impairment(conditions: Collection[str], focus: str | None) -> str | None:
    """The condition that fails every test of this focus, if there is one."""
    failing = (name for name, lost in FAILS_FOCUS.items() if lost == focus)
    return next((name for name in failing if name in conditions), None)


def fatigue(conditions: Collection[str]) -> int:
    """Steps of fatigue, from 0 to 3, apart from what a wound counts as."""
    return max((step for step, name in enumerate(FATIGUE, 1) if name in conditions), default=0)


def in_effect(conditions: Collection[str]) -> tuple[str, ...]:
    """Conditions as they are felt: fatigue on top of a wound is that much worse.

    >>> in_effect(["injured"]), in_effect(["wounded", "fatigued"])
    (('injured',), ('wounded', 'helpless'))
    """
    if not (own := fatigue(conditions)):
        return tuple(conditions)
    wound = fatigue([COUNTS_AS[name] for name in conditions if name in COUNTS_AS])
    return _with_fatigue(conditions, own + wound)


def gained(conditions: Collection[str], *more: str) -> tuple[str, ...]:
    """Conditions with some more. Fatigue adds up, and wounded takes the place of injured.

    >>> gained(["fatigued", "injured"], "fatigued", "wounded")
    ('wounded', 'exhausted')
    """
    steps = fatigue(conditions) + sum(fatigue([name]) for name in more)
    names = dict.fromkeys((*conditions, *more))
    return _with_fatigue([n for n in names if n != "injured" or "wounded" not in names], steps)


def shed(conditions: Collection[str], *fewer: str) -> tuple[str, ...]:
    """Conditions without some. Shedding fatigued takes off one step of fatigue."""
    steps = fatigue(conditions) - sum(fatigue([name]) for name in fewer)
    return _with_fatigue([name for name in conditions if name not in fewer], steps)


def healed(conditions: Collection[str]) -> tuple[str, ...]:
    """Conditions after one step of healing: wounded to injured, or injured to well."""
    rest = shed(conditions, "injured", "wounded")
    return ("injured", *rest) if "wounded" in conditions else rest


def _with_fatigue(conditions: Collection[str], steps: int) -> tuple[str, ...]:
    others = (name for name in conditions if name not in FATIGUE)
    return (*others, *FATIGUE[: max(0, steps)][-1:])
