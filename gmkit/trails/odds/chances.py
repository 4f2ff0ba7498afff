"""Each step's chance of being unlocked once it is open, and whom it falls to."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from gmkit.expanse.advanced import Gains, finish_chance, gain_chances
from gmkit.expanse.attitudes import Attitude
from gmkit.expanse.characters import NPC, Character
from gmkit.expanse.conditions import incapacity
from gmkit.expanse.house_rules import HouseRules
from gmkit.expanse.opposed import strength
from gmkit.expanse.phrases import skill_in
from gmkit.expanse.social import PERSUADE
from gmkit.expanse.social_odds import attitude_chances
from gmkit.expanse.tests import AbilityTest
from gmkit.trails.odds.situation import Assumptions, Situation
from gmkit.trails.steps import Step, allowed_rolls


class Unlock(NamedTuple):
    """A step's own way, leaving aside any NPC that it hangs on."""

    chance: float
    who: tuple[str, ...] = ()
    """Those who have its focus, or who share the best chance at its test."""
    how: AbilityTest | str | None = None
    """The test or the focus of the first of them."""


class Attempt(NamedTuple):
    """One roll by one character."""

    who: str
    test: AbilityTest
    gains: Gains
    failure: float


class Chances:
    """What a party can do, from where play stands."""

    def __init__(
        self, party: Sequence[Character], assumptions: Assumptions, situation: Situation
    ) -> None:
        self._assumptions, self._standing = assumptions, situation
        self._able = [who for who in party if not incapacity(self._conditions(who))]
        # A long trail asks the same few questions over and over.
        self._tested = cache(self._roll_for)
        self._attitudes = cache(self._talk_to)

    def unlock(self, step: Step) -> Unlock:
        if step.name in self._standing.lost:
            return Unlock(0.0)
        if not (step.focus or step.test):
            return Unlock(1.0)
        held = [(who.name, f) for f in step.focus for who in self._able if who._focus_bonus(f)]
        if held:
            return Unlock(1.0, tuple(dict(held)), held[0][1])
        # A plain test is an advanced one that any gain finishes.
        goal = max(1, (step.threshold or 0) - self._standing.progress.get(step.name, 0))
        tries = allowed_rolls(step) or self._assumptions.tries
        return self._tested(step.test, goal, tries, self._standing.rollers.get(step.name, ()))

    def comes_round(self, npc: NPC, needed: Attitude, rules: HouseRules) -> float:
        """The chance that an NPC gets to be at least this well disposed."""
        ends = self._attitudes(npc, rules).items()
        return float(sum(chance for end, chance in ends if end.modifier >= needed.modifier))

    def talkers(self) -> list[str]:
        """Those who are best at winning an NPC over."""
        skill = skill_in(PERSUADE)
        ranks = {who.name: strength(who, skill, self._conditions(who)) for who in self._able}
        return [name for name, rank in ranks.items() if rank == max(ranks.values())]

    def _conditions(self, who: Character) -> tuple[str, ...]:
        return self._standing.conditions.get(who.name, ())

    def _talk_to(self, npc: NPC, rules: HouseRules) -> dict[Attitude, Fraction]:
        start = self._standing.attitudes.get(npc.name, npc.attitude)
        conditions = self._standing.conditions
        return attitude_chances(self._able, npc, start, rules.social_tries, rules, conditions)

    def _roll_for(
        self, tests: tuple[AbilityTest, ...], goal: int, tries: int, made: tuple[str, ...]
    ) -> Unlock:
        options = ([self._attempt(who, test) for test in tests] for who in self._able if tests)
        bests = (min(each, key=lambda one: one.failure) for each in options)
        attempts = sorted((one for one in bests if one.failure < 1), key=lambda one: one.failure)
        if not attempts:
            return Unlock(0.0)
        best = attempts[0]
        if self._assumptions.everyone:
            rolls = [one.gains for one in attempts for _ in range(tries - made.count(one.who))]
        else:
            rolls = [best.gains] * (tries - len(made))
        equals = tuple(one.who for one in attempts if one.failure == best.failure)
        return Unlock(float(finish_chance(rolls, goal)), equals, best.test)

    def _attempt(self, who: Character, test: AbilityTest) -> Attempt:
        fortune = min(self._assumptions.fortune, self._standing.fortune.get(who.name, who.fortune))
        gains = gain_chances(who, test, self._conditions(who), fortune=fortune)
        return Attempt(who.name, test, gains, float(gains.get(0, 0)))
