"""The one place where a campaign rolls a test, so that conditions and rulings reach them all."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any

from gmkit.campaign import people
from gmkit.campaign.play import Play
from gmkit.errors import GmkitError
from gmkit.expanse.characters import Character, Sheet
from gmkit.expanse.phrases import Skill
from gmkit.expanse.tests import TestResult, Turn, make_test


def roll_test(
    play: Play,
    who: Sheet,
    skill: Skill,
    tn: int | None,
    *,
    by_hand: Sequence[int] | None = None,
    extra: Iterable[tuple[str, int]] = (),
    resisting: bool = False,
) -> TestResult:
    """Roll a test, and list it in the entry's `_tests`, by whose places rulings refer to it."""
    conditions = people.conditions_of(play, who)
    result = make_test(
        play.cup,
        who,
        skill,
        tn,
        by_hand=by_hand,
        conditions=conditions,
        extra=extra,
        resisting=resisting,
    )
    tests = play.facts.setdefault("_tests", [])
    ruling = play.rulings.get(str(len(tests)), {})
    if "turn" in ruling:
        result = _turned(play, who, result, Turn(*ruling["turn"]))
    if "success" in ruling:
        result = dataclasses.replace(result, _ruled=ruling["success"], _reason="The GM ruled so.")
    tests.append({**facts_of(result), "tn": tn, "rescue": result._rescue()})
    return result


def facts_of(result: TestResult) -> dict[str, Any]:
    """What an entry tells of its test: the same attributes as a loose roll."""
    names = ("who", "dice", "total", "success", "drama", "stunt_points")
    return {name: getattr(result, name) for name in names}


def _turned(play: Play, who: Sheet, result: TestResult, turn: Turn) -> TestResult:
    if not isinstance(who, Character):
        raise GmkitError(f"{who.name} is an NPC, and has no Fortune to spend.")
    if turn.cost > (left := people.fortune_left(play, who)):
        raise GmkitError(f"That costs {turn.cost} Fortune, and {who.name} has {left}.")
    people.set_fortune(play, who, left - turn.cost)
    reason = f"{turn.cost} Fortune turned a {result.dice[turn.die]} into a {turn.face}."
    return dataclasses.replace(result, dice=turn.of(result.dice), _reason=result._reason or reason)
