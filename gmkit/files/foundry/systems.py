"""A sheet's keys, out of an actor of either Foundry system that runs The Expanse.

An export holds only what was typed, so totals such as a weapon's damage are worked out here.
"""

import re
from typing import Any

from gmkit.errors import GmkitError
from gmkit.expanse.abilities import (
    ABILITIES,
    ABILITY_OF,
    BONUS,
    ability_named,
    each_focus,
    focus_named,
)
from gmkit.expanse.attacks import read_attack
from gmkit.expanse.characters import BASE_DEFENSE
from gmkit.files.labels import from_html
from gmkit.files.outline import Faults, Names
from gmkit.model import shorten
from gmkit.names import slip_for, squash

Keys = dict[str, Any]

_SHORT = ("acc", "comm", "cons", "dex", "fight", "int", "per", "str", "will")
_WEAPON_TESTS = {
    "unarmed": "Fighting (Brawling)",
    "makeshift": "Fighting (Brawling)",
    "lightmelee": "Fighting (Light Weapons)",
    "heavymelee": "Fighting (Heavy Weapons)",
    "pistol": "Accuracy (Pistols)",
    "rifle": "Accuracy (Rifles)",
    "grenade": "Accuracy (Throwing)",
}
_PROSE = "notes gmNotes secretNote bio.notes bio.appearance bio.relationships bio.goals"
_WHOLE = re.compile(r"([-+]?) ?(\d{1,6})(?:[.,]0*)?")


class Document:
    """An actor or one of its items. Any part may be missing, or of another type than it should."""

    def __init__(self, raw: object, faults: Faults, line: int) -> None:
        self.raw: Keys = raw if isinstance(raw, dict) else {}
        self.faults, self.line = faults, line
        self.name, self.type = _text(self.raw.get("name")), _text(self.raw.get("type"))

    def at(self, path: str) -> object:
        value = self.raw.get("system", self.raw.get("data"))
        for part in path.split("."):
            value = value.get(part) if isinstance(value, dict) else None
        return value

    def text(self, path: str) -> str:
        return _text(self.at(path))

    def is_on(self, path: str) -> bool:
        return str(self.at(path)).lower() in ("true", "1")

    def number(self, path: str) -> int | None:
        if not (text := self.text(path)):
            return None
        if found := _WHOLE.fullmatch(re.sub("[−–]", "-", text)):
            return int(found[1] + found[2])
        self.faults.add(
            self.line,
            f"{path} of {shorten(self.name)} is {shorten(text)}, but must be a whole number. "
            "Mend it in Foundry, and export it again.",
        )
        return None

    def items(self, kind: str | None = None) -> "list[Document]":
        raw = self.raw.get("items")
        items = (Document(e, self.faults, self.line) for e in raw) if isinstance(raw, list) else ()
        return [each for each in items if kind in (None, each.type)]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = str(value) if isinstance(value, str | int | float) else ""
    return " ".join(text.encode(errors="replace").decode().split())


def sheet_of(actor: Document) -> Keys | None:
    """An actor's keys, or None if it is no person of either system."""
    if actor.type in ("character", "npc") and _has_scores(actor, ABILITIES, "rating"):
        keys = _of_expanse(actor)
    elif actor.type == "char" and _has_scores(actor, _SHORT, "value"):
        keys = _of_age(actor)
    else:
        return None
    if actor.raw.get("effects") or any(each.at("modifiers") for each in actor.items()):
        what = "Effects, and the modifiers of items, were not applied. Check the numbers by hand"
        actor.faults.remarks.add(what, actor.name)
    prose = (actor.at(path) for path in _PROSE.split())
    notes = (from_html(each).strip() for each in prose if isinstance(each, str))
    keys["notes"] = "\n\n".join(filter(None, notes)).encode(errors="replace").decode()
    return {key: value for key, value in keys.items() if value not in (None, "", [])}


def _has_scores(actor: Document, names: tuple[str, ...], field: str) -> bool:
    """Other games have some of these abilities too, beside ones that neither system has."""
    scores = actor.at("abilities")
    if not isinstance(scores, dict) or scores.keys() & {"wis", "cha", "wisdom", "charisma"}:
        return False
    return any(actor.at(f"abilities.{name.lower()}.{field}") is not None for name in names)


def _of_expanse(actor: Document) -> Keys:
    keys: Keys = {a.lower(): actor.number(f"abilities.{a.lower()}.rating") or 0 for a in ABILITIES}
    typed = [actor.text(f"abilities.{each.lower()}.focus") for each in ABILITIES]
    # A weapon has a tick box for its focus, and many a sheet says so nowhere else.
    for weapon in (each for each in actor.items("weapon") if each.is_on("usefocus")):
        if test := _WEAPON_TESTS.get(squash(weapon.text("type"))):
            typed.append(test + " +3" * weapon.is_on("usefocusplus"))
    keys |= _focuses(actor, typed)
    most, left = (actor.number(f"attributes.fortune.{each}") for each in ("max", "value"))
    keys["fortune"] = most or left
    weapons = [_expanse_weapon(each, keys, actor.type) for each in actor.items("weapon")]
    keys["attacks"] = _attacks(actor, weapons)
    if actor.type == "npc":
        both = actor.number("attributes.artou.value")
        defense = actor.number("attributes.defense.value") or None
        return keys | {"defense": defense} | ({"armor": both, "toughness": 0} if both else {})
    if not keys["fortune"]:
        keys["fortune"] = None
        what = "Characters with no Fortune were given the 15 of a new one. Set it in Foundry"
        actor.faults.remarks.add(what, actor.name)
    for armor in [each for each in actor.items("armor") if each.is_on("equip")][:1]:
        keys |= {"armor": armor.number("bonus"), "armor_penalty": armor.number("penalty")}
    for shield in [each for each in actor.items("shield") if each.is_on("equip")][:1]:
        keys["defense"] = BASE_DEFENSE + keys["dexterity"] + (shield.number("bonus") or 0)
    level = actor.number("attributes.level.modified") or actor.number("attributes.level.value")
    return keys | {"level": level or None, "income": actor.number("info.income")}


def _of_age(actor: Document) -> Keys:
    keys: Keys = {
        ability.lower(): actor.number(f"abilities.{short}.value") or 0
        for ability, short in zip(ABILITIES, _SHORT, strict=True)
    }
    base = actor.number("defense.base") or BASE_DEFENSE
    return {
        **keys,
        **_focuses(actor, []),
        "level": actor.number("level") or None,
        "fortune": actor.number("gameMode.specs.none.health") or actor.number("health.value"),
        "defense": None if base == BASE_DEFENSE else base + keys["dexterity"],
        "armor": actor.number("armor.impact"),
        "armor_penalty": actor.number("armor.penalty"),
        "income": actor.number("resources.base"),
        "attacks": _attacks(actor, [_age_weapon(each, keys) for each in actor.items("weapon")]),
    }


def _focuses(actor: Document, typed: list[str]) -> Keys:
    """The focuses among its items and in its text, each once."""
    lists = [(each.name, each.is_on("improved")) for each in actor.items("focus")]
    improved: dict[str, bool] = {}
    for text, better in [*lists, *((each, False) for each in typed)]:
        for piece in each_focus(text):
            bonus = BONUS.search(piece)
            if focus := _focus(BONUS.sub("", piece), actor):
                improved[focus] = improved.get(focus) or better or bool(bonus and bonus[1] == "3")
    return {
        "focuses": [focus for focus, better in improved.items() if not better],
        "improved": [focus for focus, better in improved.items() if better],
    }


def _focus(typed: str, owner: Document) -> str | None:
    if squash(typed) in ("", "none", "na"):
        return None
    focus = focus_named(typed)
    if focus not in ABILITY_OF and (meant := slip_for(focus, ABILITY_OF)):
        what = "Focuses were taken for slips. If one is your own, give it a less similar name"
        owner.faults.remarks.add(what, f"{focus} → {meant}")
        return meant
    return focus


def _expanse_weapon(weapon: Document, scores: Keys, owner: str) -> Keys:
    dice = weapon.text("damage")
    if dice.isdigit():
        dice = f"{dice}d{weapon.text('dieFaces').lstrip('dD') or 6}" if dice.strip("0") else ""
    added = weapon.text("modifier")
    extra = weapon.number("manualDamage") if squash(added) == "manual" else _score(added, scores)
    keys: Keys = {"name": weapon.name, "damage": _plus(dice, extra or 0)}
    if owner == "npc" and (bonus := weapon.number("npcattack")) is not None:
        return keys | {"bonus": bonus}
    return keys | {"test": _WEAPON_TESTS.get(squash(weapon.text("type")))}


def _age_weapon(weapon: Document, scores: Keys) -> Keys:
    dice, extra = weapon.text("damageFormula"), _score(weapon.text("dmgAbl"), scores)
    if not dice and weapon.text("nrDice"):
        dice = f"{weapon.text('nrDice')}d{weapon.text('diceType') or 6}"
        extra += weapon.number("extraValue") or 0
    ability, focus = ability_named(weapon.text("useAbl")), _focus(weapon.text("useFocus"), weapon)
    test = f"{ability} ({focus})" if ability and focus else ability or focus
    return {"name": weapon.name, "damage": _plus(dice, extra), "test": test}


def _score(ability: str, scores: Keys) -> int:
    return int(scores.get((ability_named(ability) or "").lower(), 0))


def _plus(dice: str, extra: int) -> str:
    return f"{dice}{extra:+d}" if extra and dice else dice


def _attacks(actor: Document, weapons: list[Keys]) -> list[str]:
    """Each weapon as its line. One that cannot be rolled is named in the warning."""
    names, attacks = Names(), []
    for keys in weapons:
        name = " ".join(re.sub(r"[,;|]", " ", keys["name"]).split()) or "Weapon"
        try:
            attacks.append(str(read_attack(keys | {"name": names.claim(name)})))
        except GmkitError:
            what = "Weapons with no type or no damage were left out. Fill those in, in Foundry"
            actor.faults.remarks.add(what, f"{actor.name}: {name}")
    return attacks
