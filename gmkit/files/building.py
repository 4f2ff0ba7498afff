"""An adventure from an outline. Keys are the models' own, so a new key needs no code here."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from gmkit.adventure import SECTIONS, Adventure
from gmkit.errors import GmkitError
from gmkit.expanse.characters import Character
from gmkit.expanse.house_rules import HouseRules
from gmkit.files.outline import Faults, Node, check_size
from gmkit.images import embed
from gmkit.model import shorten
from gmkit.names import Named, check_unique, fold, listed, squash, unknown
from gmkit.trails.steps import KINDS, Step
from gmkit.trails.trail import Trail
from gmkit.trails.wiring import wire

T = TypeVar("T")

FORMAT = 1
_BRITISH = {"favoured": "favored", "armour": "armor"}
_MORE_KEYS: dict[object, tuple[str, ...]] = {Adventure: ("gmkit",), Trail: ("steps",), Step: KINDS}


@cache
def keys_of(cls: type) -> Mapping[str, str]:
    """The keys that a file may give for a class, by the form in which they are compared."""
    if dataclasses.is_dataclass(cls):
        own = [field.name for field in dataclasses.fields(cls)]
    else:
        own = list(inspect.signature(cls).parameters)
    keys = {squash(key): key for key in (*_MORE_KEYS.get(cls, ()), *own)}
    return keys | {british: key for british, key in _BRITISH.items() if key in keys}


def key_for(cls: type, typed: str) -> str | None:
    """The key that is meant, whatever its letter case and joints."""
    keys = keys_of(cls)
    return keys.get(typed) or keys.get(squash(typed[:100]))


def build_adventure(root: Node, faults: Faults, folder: Path | None) -> Adventure:
    """Judge a whole outline. With no `folder`, its pictures are not looked for."""
    return _Builder(faults, folder).adventure(root)


def build_party(root: Node, faults: Faults) -> list[Character]:
    """The characters of an adventure's outline, or of an outline that is only a list of them."""
    builder = _Builder(faults, None)
    if isinstance(root.value, dict) and not any(squash(key) == "name" for key in root.value):
        root = builder.top(root).get("party", Node(None, root.line))
    party = builder.section(Character, "character", root)
    faults.check()
    return party


class _Builder:
    """Goes on after a fault with what is left, so that each is reported once and none hides."""

    def __init__(self, faults: Faults, folder: Path | None) -> None:
        self.faults, self.folder = faults, folder
        self.named: dict[str, dict[str, tuple[Named, int]]] = {}
        self.refused: set[str] = set()
        self.entries: dict[int, tuple[Node, dict[str, Node]]] = {}
        self.pictures: set[str] = set()

    def top(self, root: Node) -> dict[str, Node]:
        if not isinstance(root.value, dict):
            found = "It is empty" if root.value is None else "It is not an adventure"
            raise self.faults.fatal(root.line, f"{found}. Start with a line like `title: Heist`.")
        version = root.value.get("gmkit")
        if version and version.value not in (None, str(FORMAT), f"{FORMAT}.0"):
            raise self.faults.fatal(
                version.line,
                f"Its format is {shorten(version.data())}, and this gmkit reads format {FORMAT}. "
                "Upgrade gmkit.",
            )
        return self.keys(Adventure, root, "")

    def adventure(self, root: Node) -> Adventure:
        keys = self.top(root)
        keys.pop("gmkit", None)
        lists = {key: keys.pop(key, Node(None, root.line)) for key in SECTIONS}
        trails = [(each, self.keys(Trail, each, "Trail")) for each in lists.pop("trails").items()]
        count = sum(len(given["steps"].items()) for _, given in trails if "steps" in given)
        check_size(count, self.faults.source)
        parts: dict[str, Any] = {
            key: self.section(SECTIONS[key].holds, SECTIONS[key].noun, node)
            for key, node in lists.items()
        }
        parts["trails"] = [trail for each in trails if (trail := self.trail(*each))]
        if (rules := keys.pop("house_rules", None)) and rules.value:
            given = self.keys(HouseRules, rules, "House rules")
            parts["house_rules"] = self.make(HouseRules, rules, given)
        adventure = self.make(lambda **given: Adventure(**given, **parts), root, keys)
        self.faults.check()
        assert adventure is not None
        if self.folder is not None:
            adventure._setting.folder = self.folder
        return adventure

    def keys(self, cls: type, node: Node, title: str) -> dict[str, Node]:
        """A mapping's entries under their proper keys. Text alone stands for a name."""
        if not isinstance(node.value, dict):
            return {"name": node}
        entries: dict[str, Node] = {}
        for typed, each in node.value.items():
            line = (each.key or each).line
            if (key := key_for(cls, typed)) is None:
                self.faults.add(line, _unknown_key(cls, title, typed, node))
            elif key in entries:
                self.faults.add(line, f"{key!r} is given twice. Give it once.")
            elif not each.blank:
                entries[key] = each
        return entries

    def make(self, cls: Callable[..., T], node: Node, keys: dict[str, Node]) -> T | None:
        """The thing; or, with its faults noted, as much of it as is right; or None."""
        values = {key: each.data() for key, each in keys.items()}
        try:
            made = cls(**values)
        except GmkitError as error:
            for problem in error._problems:
                key = str(problem.path[0]) if problem.path else ""
                at = keys[key].at(problem.path[1:]) if key in keys else node
                line = at.key.line if at.key and key in keys else at.line
                self.faults.add(line, problem.message + (_about_quotes(at) if key in keys else ""))
                values.pop(key, None)
            try:
                made = cls(**values)
            except GmkitError:
                self.refused.add(fold(str(values.get("name"))))
                return None
        self.entries[id(made)] = node, keys
        self.check_picture(made, keys)
        return made

    def check_picture(self, thing: object, keys: dict[str, Node]) -> None:
        image = getattr(thing, "image", None)
        if image and self.folder is not None and image not in self.pictures:
            self.pictures.add(image)
            try:
                embed(image, self.folder)
            except GmkitError as error:
                self.faults.add(keys["image"].line, error)

    def section(self, cls: type[Any], noun: str, node: Node) -> list[Any]:
        items = node.items()
        if isinstance(node.value, dict) and not any(key_for(cls, key) for key in node.value):
            fix = f"Write each {noun} as an item of a list, starting with `- name: `."
            self.faults.add(node.line, fix)
            return []
        made = (self.make(cls, each, self.keys(cls, each, cls.__name__)) for each in items)
        return [thing for thing in made if thing and self.claim(noun, thing)]

    def claim(self, noun: str, thing: Named) -> bool:
        """Whether a thing's names are its own."""
        taken = self.named.setdefault(noun, {})
        line = self.entries[id(thing)][0].line
        names = [fold(name) for name in (thing.name, *thing.was)]
        for other, first in (taken[name] for name in names if name in taken):
            try:
                check_unique(noun, (other, thing))
            except GmkitError as error:
                self.faults.add(line, f"{error} The other is on {self.faults.spot(first)}.")
                return False
        taken |= dict.fromkeys(names, (thing, line))
        return True

    def trail(self, node: Node, keys: dict[str, Node]) -> Trail | None:
        if keys.get("name") is node:
            self.faults.add(node.line, "A trail needs `name:` and `steps:`.")
            return None
        listed_steps = keys.pop("steps", Node(None, node.line)).items()
        trail = self.make(Trail, node, keys)
        steps = [s for each in listed_steps if (s := self.step(each)) and self.claim("step", s)]
        for step in steps:
            self.check_references(step)
        wiring = None
        try:
            wiring = wire(steps)
        except GmkitError as error:
            self.note_links(error, {step.name: step for step in steps})
        if trail is None or not self.claim("trail", trail):
            return None
        trail._reset(steps)
        trail._body.wired = wiring
        return trail

    def step(self, node: Node) -> Step | None:
        keys = self.keys(Step, node, "Step")
        kinds = [kind for kind in KINDS if kind in keys]
        if len(kinds) == 1 and not keys.keys() & {"name", "kind"}:
            name = keys.pop(kinds[0])
            if name.value is None:
                name = dataclasses.replace(name, value="null")
            keys |= {"name": name, "kind": Node(kinds[0], node.line)}
        elif kinds or not keys.keys() >= {"name", "kind"}:
            self.faults.add(
                node.line,
                f"A step starts with one of {listed((f'`- {kind}:`' for kind in KINDS), 'or')} "
                "and its name, and has only one of them.",
            )
            return None
        return self.make(Step, node, keys)

    def check_references(self, step: Step) -> None:
        for key, section in (("npc", "npcs"), ("hazard", "hazards")):
            name, noun = getattr(step, key), SECTIONS[section].noun
            known = self.named.get(noun, {})
            if name and fold(name) not in known and fold(name) not in self.refused:
                missing = unknown(noun, name, {each.name: None for each, _ in known.values()})
                fix = "" if missing._guess else f" List it under `{section}`."
                line = self.entries[id(step)][1][key].line
                self.faults.add(line, f"Step {step.name!r}, {key}: {missing}{fix}")

    def note_links(self, error: GmkitError, steps: Mapping[str, Step]) -> None:
        for problem in error._problems:
            name, key = map(str, problem.path)
            node, keys = self.entries[id(steps[name])]
            links = keys.get(key, node).items()
            at = next((each for each in links if _is(each, problem.value)), None)
            hint = _about_commas(at.value, steps) if at and isinstance(at.value, str) else ""
            self.faults.add((at or keys.get(key, node)).line, problem.message + hint)


def _is(node: Node, name: str | None) -> bool:
    return name is not None and fold(str(node.value)) == fold(name)


def _unknown_key(cls: type, title: str, typed: str, node: Node) -> str:
    assert isinstance(node.value, dict)
    hidden = ("name", "kind") if cls is Step else ()
    known = {key: None for key in keys_of(cls).values() if key not in hidden}
    message = str(unknown("key", typed[:100], known))
    if node.flow and node.value[typed].blank:
        message = (
            f"{shorten(typed)} is no key. A comma ends a value here: put a text that has one in "
            "quotes, and a list in brackets."
        )
    elif "Did you mean" not in message and len(node.value) == 1 and node.value[typed].bare:
        message += " If the colon is part of a name, put the name in quotes."
    elif cls is Adventure and squash(typed) == "steps":
        message = "`steps` belongs to a trail. Put it under `trails:` and `- name: ...`."
    return f"{title}: {message}" if title else message


def _about_quotes(node: Node) -> str:
    """Why a text may have been read as a mapping or a list."""
    pairs = (each for each in node.items() if isinstance(each.value, dict) and len(each.value) == 1)
    if next(pairs, None):
        return " If the colon is part of the text, put the text in quotes."
    if node.flow and len(node.items()) == 1:
        return " If the brackets are part of the text, put the text in quotes."
    return ""


def _about_commas(typed: str, steps: Iterable[str]) -> str:
    names = {fold(name) for name in steps}
    if "," in typed and all(fold(part) in names for part in typed.split(",")):
        return f" Several steps go in brackets: [{typed}]."
    if any(fold(typed) in map(fold, name.split(",")) for name in names if "," in name):
        return " Inside brackets, a name with a comma needs quotes."
    return ""
