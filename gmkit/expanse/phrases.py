"""Tests as GMs type them: `Perception (Searching) TN 13`, `Searching 13`, `Hard Perception`."""

import re
import unicodedata
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from gmkit.errors import GmkitError
from gmkit.expanse.abilities import ABILITIES, ABILITY_OF, INCOME, ability_named, focus_named
from gmkit.model import shorten
from gmkit.names import nearest, squash

TN_NAMES = {
    "routine": 7,
    "easy": 9,
    "average": 11,
    "challenging": 13,
    "hard": 15,
    "formidable": 17,
    "imposing": 19,
    "nigh impossible": 21,
}
_EXAMPLE = "'Perception (Searching) TN 13'"
_MAX_LENGTH = 200
_TN_NAME = re.compile(rf"\b({'|'.join(TN_NAMES).replace(' ', '[ -]')})\b", re.IGNORECASE)
_TN = re.compile(r"(?:\bvs\.?\s*)?(?:(?:TN|DC)\s*[:=.-]?\s*)?(?<![\d+−-])(\d+)\+?", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:an?|test|check|roll|vs|TN|DC)\b|[:,;.@=]", re.IGNORECASE)


class Skill(NamedTuple):
    """What is rolled: an ability, and the focus that helps."""

    ability: str
    focus: str | None = None

    def __str__(self) -> str:
        return f"{self.ability} ({self.focus})" if self.focus else self.ability


def read_phrase(text: str) -> tuple[Skill, int | None]:
    """The skill that a phrase names, and its target number if it has one.

    >>> read_phrase("perception(searching) tn13")
    (Skill(ability='Perception', focus='Searching'), 13)
    >>> read_phrase("Hard Perception")[1], read_phrase("Persuasion")[1]
    (15, None)
    """
    if len(text) > _MAX_LENGTH:
        raise GmkitError(f"{shorten(text)} is too long for a test. Write it like {_EXAMPLE}.")
    tidy = unicodedata.normalize("NFKC", text).translate(str.maketrans("[]", "()"))
    tidy = re.sub(r"(?i)\b(TN|DC)\s*-\s+|\s[-–—]\s", r" \1 ", tidy)
    numbers = {int(number) for number in _TN.findall(tidy)}
    numbers |= {TN_NAMES[name.lower().replace("-", " ")] for name in _TN_NAME.findall(tidy)}
    rest = _FILLER.sub(" ", _TN_NAME.sub(" ", _TN.sub(" ", tidy)))
    if len(numbers) > 1 or re.search(r"\d", rest):
        raise GmkitError(
            f"The test {text!r} needs one target number, with no sign or modifier. "
            f"Write it like {_EXAMPLE}."
        )
    return _skill(" ".join(re.sub(r"\(\s*\)", " ", rest).split()), text), min(numbers, default=None)


def _skill(words: str, text: str) -> Skill:
    if re.search(r"\bor\b|/", words, re.IGNORECASE):
        raise GmkitError(
            f"The test {text!r} offers a choice. Write one test for each way: "
            "a step's `test` takes a list."
        )
    if (focus := _listed_focus(words.strip("() "))) is not None:
        return Skill(ABILITY_OF[focus], focus)
    if squash(words) == squash(INCOME):
        return Skill(INCOME)
    shape = re.fullmatch(r"([^\s()]+)\s*(?:\(([^()]+)\)|([^()]*))", words)
    if shape and (ability := ability_named(shape[1])):
        if shape[2]:
            return Skill(ability, focus_named(shape[2]))
        if not shape[3] or (focus := _listed_focus(shape[3])):
            return Skill(ability, focus)
    word = shape[1] if shape and shape[2] else words
    guess = nearest(word, (*ABILITIES, *ABILITY_OF, INCOME))
    fix = f"Did you mean {guess!r}?" if guess else f"Write it like {_EXAMPLE}."
    raise GmkitError(f"The test {text!r} names no ability or focus that the rules list. {fix}")


def _listed_focus(words: str) -> str | None:
    focus = focus_named(words) if re.search(r"[^\W_]", words) and "(" not in words else None
    return focus if focus in ABILITY_OF else None


def _spelled_out(text: object) -> str:
    skill, tn = read_phrase(str(text))
    return str(skill) if tn is None else f"{skill} TN {tn}"


def _without_tn(text: object) -> str:
    skill, tn = read_phrase(str(text))
    if tn is not None:
        raise GmkitError(
            f"{str(text)!r} has a target number, but each side of an opposed test rolls against "
            f"the other. Write '{skill}'."
        )
    return str(skill)


Approach = Annotated[str, PlainValidator(_spelled_out)]
"""An argument that takes a test with or without its target number."""

AnySkill = Annotated[str, PlainValidator(_without_tn)]
"""An argument that takes one side of an opposed test."""


def skill_in(text: str) -> Skill:
    """The skill that a phrase names."""
    return read_phrase(text)[0]


class Stated(Skill):
    """A roll whose whole bonus a stat block states, so that no ability or focus is added."""

    bonus = 0


def stated(name: str, bonus: int) -> Stated:
    skill = Stated(name)
    skill.bonus = bonus
    return skill
