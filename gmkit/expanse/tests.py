"""Ability tests: 3d6 and a bonus against a target number."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from gmkit.cards import Card, Faces, Part, Sum, Text, percent
from gmkit.dice.cup import Cup, Hand, loose
from gmkit.errors import GmkitError
from gmkit.expanse.characters import Sheet
from gmkit.expanse.conditions import Condition, impairment, incapacity, penalty
from gmkit.expanse.phrases import Skill, read_phrase
from gmkit.model import Count, Many, Whole, checked, shorten
from gmkit.shown import Shown

THREE_D6 = (6, 6, 6)
THROWS = tuple(product(range(1, 7), repeat=3))
DRAMA = 2

Terms = tuple[tuple[str, int], ...]


class Turn(NamedTuple):
    """Fortune on a die: the die at this place, from 0, is turned to this face."""

    die: int
    face: int

    @property
    def cost(self) -> int:
        return self.face * (2 if self.die == DRAMA else 1)

    def of(self, faces: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.face if place == self.die else old for place, old in enumerate(faces))


def cheapest_turn(faces: Sequence[int], short_by: int) -> Turn | None:
    """The cheapest way for Fortune to raise a roll by `short_by`, if one die can do it."""
    turns = (Turn(place, face + short_by) for place, face in enumerate(faces))
    return min((turn for turn in turns if turn.face <= 6), key=lambda t: t.cost, default=None)


@cache
def chance_of(needed: int, fortune: int = 0) -> Fraction:
    """The chance that 3d6 reach `needed`, with up to `fortune` spent on a die when that helps."""

    def passes(faces: tuple[int, ...]) -> bool:
        turn = cheapest_turn(faces, needed - sum(faces))
        return sum(faces) >= needed or (turn is not None and turn.cost <= fortune)

    return Fraction(sum(map(passes, THROWS)), len(THROWS))


def bonuses(
    who: Sheet,
    skill: Skill,
    conditions: Collection[str] = (),
    extra: Iterable[tuple[str, int]] = (),
) -> Terms:
    """Everything that is added to the dice, each with its reason. The ability comes first."""
    focus = [(f"{skill.focus} focus", who._focus_bonus(skill.focus))] if skill.focus else []
    others = (term for term in (*focus, *penalty(conditions), *extra) if term[1])
    return ((skill.ability, who._score(skill.ability)), *others)


@dataclass(frozen=True, repr=False)
class TestResult(Shown):
    """A test as it fell: `.dice`, `.total`, `.success`, `.drama` and `.stunt_points`."""

    __test__ = False  # Not a class of tests for pytest to collect.

    who: str
    _skill: Skill
    tn: int | None
    dice: tuple[int, ...]
    _bonuses: Terms
    _resisting: bool = False
    _ruled: bool | None = None
    _reason: str = ""

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(amount for _, amount in self._bonuses)

    @property
    def success(self) -> bool:
        if self._ruled is not None:
            return self._ruled
        return self.tn is not None and self.total >= self.tn

    @property
    def drama(self) -> int:
        return self.dice[DRAMA]

    @property
    def stunt_points(self) -> int:
        doubles = len(set(self.dice)) < len(self.dice)
        return self.drama if self.success and doubles and not self._resisting else 0

    def _rescue(self) -> Turn | None:
        """The cheapest Fortune on a die that would turn this failure into a success."""
        if self.success or self.tn is None or self._ruled is not None:
            return None
        return cheapest_turn(self.dice, self.tn - self.total)

    def _title(self) -> str:
        return f"{self.who}: {self._skill}" + ("" if self.tn is None else f" TN {self.tn}")

    def _card(self) -> Card:
        against = "" if self.tn is None else f"TN {self.tn}"
        parts: list[Part] = [
            Faces(self.dice, drama=True),
            Sum((("dice", sum(self.dice)), *self._bonuses), self.total, against),
        ]
        if self._reason:
            parts.append(Text(self._reason, "warning"))
        if self.stunt_points:
            parts.append(Text(f"{self.stunt_points}, for doubles", label="Stunt Points"))
        if turn := self._rescue():
            die = "the Drama die" if turn.die == DRAMA else f"the {self.dice[turn.die]}"
            parts.append(Text(f"{turn.cost} Fortune turns {die} into a {turn.face} and passes."))
        if self.success:
            return Card(self._title(), tuple(parts), kicker="Test", verdict="Success", tone="good")
        return Card(self._title(), tuple(parts), kicker="Test", verdict="Failure", tone="bad")

    def __repr__(self) -> str:
        stunts = f", {self.stunt_points} SP" if self.stunt_points else ""
        outcome = "success" if self.success else "failure"
        return f"{self._title()}: {list(self.dice)}, total {self.total}, {outcome}{stunts}"


def make_test(
    cup: Cup,
    who: Sheet,
    skill: Skill,
    tn: int | None,
    *,
    by_hand: Sequence[int] | None = None,
    conditions: Collection[str] = (),
    extra: Iterable[tuple[str, int]] = (),
    resisting: bool = False,
) -> TestResult:
    """Roll a test. One side of an opposed test has no TN."""
    if state := incapacity(conditions):
        raise GmkitError(f"{who.name} is {state} and makes no tests. Let someone else roll.")
    faces = cup.throw(f"{who.name}'s test", THREE_D6, by_hand)
    terms = bonuses(who, skill, conditions, extra)
    if impaired := impairment(conditions, skill.focus):
        reason = f"{who.name} is {impaired}, which fails {skill.focus} tests."
        return TestResult(who.name, skill, tn, faces, terms, resisting, False, reason)
    return TestResult(who.name, skill, tn, faces, terms, resisting)


def pass_chance(
    who: Sheet,
    test: "AbilityTest",
    conditions: Collection[str] = (),
    modifier: int = 0,
    fortune: int = 0,
) -> Fraction:
    """The exact chance of passing a test."""
    if incapacity(conditions) or impairment(conditions, test.focus):
        return Fraction(0)
    bonus = sum(amount for _, amount in bonuses(who, test._skill, conditions)) + modifier
    return chance_of(test.tn - bonus, fortune)


@dataclass(frozen=True, init=False, repr=False)
class AbilityTest(Shown):
    """An ability, perhaps a focus, and a target number, read as a GM would type them.

    >>> AbilityTest("searching 13"), AbilityTest("Hard Perception").tn
    (AbilityTest('Perception (Searching) TN 13'), 15)
    """

    ability: str
    focus: str | None
    tn: int

    def __init__(self, text: "str | AbilityTest") -> None:
        if not isinstance(text, str | AbilityTest):
            raise GmkitError(f"{shorten(text)} is not a test. Write one like 'Searching TN 13'.")
        skill, tn = read_phrase(str(text))
        if tn is None:
            raise GmkitError(
                f"The test {text!r} has no target number. Add one, as in '{skill} TN 11'."
            )
        vars(self).update(ability=skill.ability, focus=skill.focus, tn=tn)

    @property
    def _skill(self) -> Skill:
        return Skill(self.ability, self.focus)

    @checked
    def chance(
        self,
        who: Sheet,
        *,
        modifier: Whole = 0,
        conditions: Many[Condition] = (),
        fortune: Count = 0,
    ) -> Fraction:
        """The exact chance of passing, spending up to `fortune` on a die when that is enough.

        >>> import gmkit as gm
        >>> AbilityTest("Perception TN 11").chance(gm.Character("Ada", perception=2))
        Fraction(20, 27)
        """
        return pass_chance(who, self, conditions, modifier, min(fortune, _fortune_of(who)))

    @checked
    def roll(
        self,
        who: Sheet,
        *,
        dice: Hand | None = None,
        modifier: Whole = 0,
        conditions: Many[Condition] = (),
    ) -> TestResult:
        """Roll it. The last of `dice` is the Drama die.

        >>> import gmkit as gm
        >>> AbilityTest("Perception TN 11").roll(gm.Character("Ada", perception=2), dice=[4, 2, 4])
        Ada: Perception TN 11: [4, 2, 4], total 12, success, 4 SP
        """
        extra = [("modifier", modifier)]
        return make_test(
            loose(), who, self._skill, self.tn, by_hand=dice, conditions=conditions, extra=extra
        )

    def _card(self) -> Card:
        chances = (f"+{bonus}: {percent(chance_of(self.tn - bonus))}" for bonus in range(7))
        return Card(str(self), (Text(" · ".join(chances), label="By bonus"),), kicker="Test")

    def __str__(self) -> str:
        return f"{self._skill} TN {self.tn}"

    def __repr__(self) -> str:
        return f"AbilityTest({str(self)!r})"


def _fortune_of(who: Sheet) -> int:
    return int(getattr(who, "fortune", 0))


AnyTest = Annotated[AbilityTest, PlainValidator(lambda text: AbilityTest(text))]
"""An argument or key that takes a test or its text."""
