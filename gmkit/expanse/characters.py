"""The sheets of characters and NPCs."""

from dataclasses import KW_ONLY
from typing import Annotated

from pydantic import BeforeValidator

from gmkit.cards import Card, Part, Table, Text, prose
from gmkit.expanse.abilities import ABILITIES, FOCUS_BONUS, IMPROVED_FOCUS_BONUS, Focuses, Improved
from gmkit.expanse.attitudes import AnyAttitude
from gmkit.model import Count, FileName, Many, Model, Name, Positive, Prose, Whole, model
from gmkit.names import squash
from gmkit.shown import Shown


@model
class Sheet(Model, Shown):
    """What anyone who makes a test has."""

    name: Name
    _: KW_ONLY
    level: Positive = 1
    accuracy: Whole = 0
    communication: Whole = 0
    constitution: Whole = 0
    dexterity: Whole = 0
    fighting: Whole = 0
    intelligence: Whole = 0
    perception: Whole = 0
    strength: Whole = 0
    willpower: Whole = 0
    focuses: Focuses = ()
    improved: Improved = ()
    text: Prose = ""
    notes: Prose = ""
    was: Many[Name] = ()

    def _score(self, ability: str) -> int:
        score: int = getattr(self, ability.lower())
        return score

    def _focus_bonus(self, focus: str) -> int:
        """What this focus adds to a test: nothing if the sheet lacks it."""
        key = squash(focus)
        if key in map(squash, self.improved):
            return IMPROVED_FOCUS_BONUS
        return FOCUS_BONUS if key in map(squash, self.focuses) else 0

    def _scores(self) -> tuple[Part, ...]:
        scores = tuple(str(self._score(ability)) for ability in ABILITIES)
        table = Table(tuple(ability[:3].upper() for ability in ABILITIES), (scores,))
        focuses = [
            f"{focus} (improved)" if focus in self.improved else focus
            for focus in dict.fromkeys(self.focuses + self.improved)
        ]
        return (table, Text(", ".join(focuses), label="Focuses")) if focuses else (table,)


@model
class Character(Sheet):
    """A player's character. Only the name is required.

    `fortune` is the starting total, `improved` lists the focuses that give +3, and `toughness`
    is Constitution unless it is given.

    >>> Character("Ada", perception=2, focuses="searching")
    Character('Ada', perception=2, focuses=['Searching'])
    """

    _: KW_ONLY
    fortune: Count = 15
    toughness: Count | None = None
    armor: Count = 0
    income: Whole = 0
    favored: Name | None = None
    reputations: Many[Name] = ()

    def _card(self) -> Card:
        facts = [f"Fortune {self.fortune}", f"Toughness {toughness_of(self)}"]
        facts += [f"armor {self.armor}"] if self.armor else []
        facts += [f"favors {self.favored}"] if self.favored else []
        parts = (*self._scores(), Text(" · ".join(facts)), *prose(self.text, self.notes))
        return Card(self.name, parts, kicker="Character", verdict=f"Level {self.level}")


@model
class NPC(Sheet):
    """Someone the party may meet. With no `attitude`, the first impression is rolled.

    Players who have met an NPC may see its name, `text` and `image`, and nothing else.

    >>> NPC("Dock clerk", attitude="standoffish").attitude.modifier
    -1
    """

    _: KW_ONLY
    attitude: AnyAttitude | None = None
    complies_at: AnyAttitude | None = None
    wants: Prose = ""
    image: FileName | None = None
    known_as: Name | None = None
    impressed_by: Many[Name] = ()
    offended_by: Many[Name] = ()

    def _card(self) -> Card:
        facts = {"Wants": self.wants, "Complies at": self.complies_at}
        lines = (Text(str(value), label=label) for label, value in facts.items() if value)
        parts = (*prose(self.text, self.notes), *lines, *self._scores())
        return Card(self.name, parts, kicker="NPC", verdict=str(self.attitude or ""))


def toughness_of(who: Character) -> int:
    """Toughness: Constitution unless the sheet states it, and never below 0."""
    return max(0, who.constitution if who.toughness is None else who.toughness)


def _members(party: object) -> object:
    # An adventure stands for its party. A DataFrame has no sheets, and iterates over its columns.
    members = getattr(party, "party", party)
    return members if isinstance(members, list) else party


Party = Annotated[Many[Character], BeforeValidator(_members)]
"""An argument that takes characters: a list, one of them, or an adventure for its party."""
