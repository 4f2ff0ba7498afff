"""Notes as an adventure's things, and the links among them as arrows and references."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from gmkit.files.notes.blocks import Block, shown
from gmkit.files.notes.draft import SECTION_OF, Draft, Thing
from gmkit.files.notes.folder import Folder, Index
from gmkit.files.notes.keys import LINKS, keys_in
from gmkit.files.notes.kinds import ADVENTURE
from gmkit.files.notes.note import Note
from gmkit.files.outline import Node, Record
from gmkit.files.sheets.columns import step_names
from gmkit.files.sheets.steps import complete_step
from gmkit.markup import LINK, last_part, link_of, links_in
from gmkit.names import fold

_HEADINGS = {
    "after": r"(?:where )?found(?: in| at)?|where to find(?: it)?|requires|reached from"
    r"|(?:\w+ ){1,3}(?:pointing|leading|points?|leads?) (?:here|in)|(?:incoming|inbound) \w+",
    "to": r"(?:leads?|points?|pointing) to|unlocks|exits|next(?: steps| scenes?)?|connections"
    r"|(?:\w+ ){1,3}pointing out|revelations?|reveals",
    "clues": r"(?:\w+ ){0,2}(?:clues?|leads?|evidence|handouts?)(?: and \w+| here| found| available"
    r"| (?:found|available) here| to find| in this \w+)?",
    "people": r"(?:\w+ )?(?:npcs?|people)(?: here| present)?|who (?:is|s) here",
}
_ROLE = re.compile("|".join(f"(?P<{key}>{words})" for key, words in _HEADINGS.items()))
_POINTS = re.compile(r"(?i)→|⇒|->|=>|\b(?:points?|leads?|pointing|leading) (?:to|at)\b|\bproves\b")
_SINGLE = ("same_as", "npc", "hazard", "on_miss", "goal")


class Linker:
    """`taken` says which thing each note stands for. The other notes can only be mentioned."""

    def __init__(
        self,
        draft: Draft,
        folder: Folder,
        notes: Sequence[Note],
        taken: Mapping[Note, Thing],
        pictures: Index[PurePosixPath],
    ) -> None:
        self.draft, self.folder, self.taken, self.pictures = draft, folder, taken, pictures
        self.remarks = draft.faults.remarks
        self.index = Index((note.path, note) for note in notes)
        for note in sorted(notes, key=lambda each: each not in taken):
            for alias in note.values("aliases", "alias"):
                for name in (alias, *alias.split(",")):
                    self.index.alias(name, note)
        self.known = {fold(each.name) for each in (*draft.steps, *draft.things)}
        self.known |= {fold(note.path.stem) for note in notes}
        self.unlinked: list[str] = []
        """The entries that are listed as clues or leads, but have no link."""
        self.drawn: Container[Thing] | None = None
        """On a canvas, the steps that have arrows. Notes add no more arrows between those."""

    def read(self, note: Note, thing: Thing) -> None:
        """Give a thing all that its note says."""
        keys = keys_in(note, thing.kind, self.draft.faults)
        if thing.is_step:
            if "test" not in keys and "tn" in keys and not re.search(r"\d", str(keys["tn"].data())):
                del keys["tn"]  # `difficulty: medium` rates a scene, and asks for no roll.
            complete_step(keys, self.draft.faults)
            self.join(note, thing, keys)
        self.refer(note, keys)
        for key in ("text", "notes"):
            thing.append(key, str(keys.pop(key).value) if key in keys else "")
        if "was" in keys and "was" in thing.keys:
            keys["was"] = Node([*keys["was"].items(), *thing.keys["was"].items()], thing.line)
        thing.keys |= keys

    def read_adventure(self, note: Note) -> None:
        self.draft.top = keys_in(note, ADVENTURE, self.draft.faults)
        self.refer(note, self.draft.top)

    def join(self, note: Note, step: Thing, keys: Record) -> None:
        """Draw the arrows that a step's front matter and headings give."""
        if (trail := keys.pop("trail", None)) and self.drawn is None:
            step.trail = " ".join(str(trail.items()[0].value).split()) or None
        if step.kind == "reveal" and "after" in keys and not self.has_clue_list(note):
            keys.setdefault("needs", Node("all", keys["after"].line))
        for role in ("after", "to", "clues"):
            for node in self.names(keys.pop(role)) if role in keys else ():
                if other := self.stated_end(note, step, role, node, keys):
                    self.arrow(step, role, other)
        for block in note.blocks:
            heading = role_of(block, note)
            for text in _entries(block) if heading else ():
                self.follow(note, step, str(heading), text, keys)
                listed = block.kind == "table" or (block.kind == "item" and block.level < 2)
                if heading == "clues" and listed and not LINK.search(text) and self.drawn is None:
                    self.unlinked.append(shown(text))

    def has_clue_list(self, note: Note) -> bool:
        return any(role_of(each, note) in ("clues", "after") for each in note.blocks)

    def arrow(self, step: Thing, role: str, other: Thing) -> None:
        inward = role == "after" or (role == "clues" and step.kind == "reveal")
        if self.drawn is None or step not in self.drawn or other not in self.drawn:
            self.draft.arrow(*((other, step) if inward else (step, other)))

    def stated_end(
        self, note: Note, step: Thing, role: str, node: Node, keys: Record
    ) -> Thing | None:
        """The step at the far end of an arrow in front matter. A lead is made if need be."""
        target = str(node.value)
        other = self.find(note, target, "trails")
        if other and other.is_step:
            return other
        if other and other.kind == "npc" and role == "after":
            keys.setdefault("npc", node)
        elif other:
            self.draft.faults.pass_over(
                node.line, f"{other.name!r} is no step, so it has no arrow."
            )
        elif self.drawn is None:
            name = last_part(target)
            self.remarks.add("Leads were made for names that no step's note has", name)
            return self.draft.step("lead", name, node.line)
        return None

    def follow(self, note: Note, step: Thing, role: str, text: str, keys: Record) -> None:
        """One entry under a heading. Beside a clue, other links only say where it is or leads."""
        found = [(m, link_of(m).target) for m in LINK.finditer(text)]
        found = [(m, to) for m, to in found if to and not self.pictures.find(to, note.path)]
        things = [(m, to, self.find(note, to, "trails")) for m, to in found]
        if role == "people":
            people = [Node(t.name, step.line) for *_, t in things if t and t.kind == "npc"]
            if people and step.kind == "lead":
                said = keys["people"].items() if "people" in keys else []
                keys["people"] = Node([*said, *people], step.line)
            return
        steps = [(m, each) for m, _, each in things if each and each.is_step and each is not step]
        if self.drawn is None:
            for target in (to for _, to, each in things if each is None):
                what = "Links to notes that are missing or of no kind made no arrow"
                self.remarks.add(what, last_part(target))
        clues = [each for _, each in steps if each.kind == "clue"] if role != "to" else []
        pointer = _POINTS.search(text)
        for match, other in steps:
            if not clues or other in clues:
                self.arrow(step, role, other)
            elif pointer and pointer.end() <= match.start():
                for clue in clues:
                    self.arrow(clue, "to", other)

    def follow_mentions(self) -> None:
        """Take every link between steps for an arrow."""
        for note, step in self.taken.items():
            texts = (text for block in note.blocks for text in _entries(block))
            for link in (each for text in texts for each in links_in(text)) if step.is_step else ():
                if (other := self.find(note, link.target, "trails")) and other.is_step:
                    self.arrow(step, "clues", other)

    def refer(self, note: Note, keys: Record) -> None:
        """Put the things' own names in place of links, and a picture's path for its name."""
        for key in [key for key in keys if key in LINKS]:
            names = [self.reference(note, key, each) for each in self.names(keys[key])]
            alone = key in _SINGLE and len(names) == 1
            keys[key] = names[0] if alone else Node(names, keys[key].line)
        if image := keys.pop("image", None):
            typed = str(image.items()[0].value)
            target = next(links_in(typed), (typed,))[0]
            paths = self.pictures.find(target, note.path)
            if typed.startswith("data:") or (paths and self.folder.holds(paths[0])):
                keys["image"] = Node(str(paths[0]) if paths else typed, image.line)
            else:
                why = f"The picture {target[:80]!r} is not in the folder. Put it there."
                self.draft.faults.pass_over(image.line, why)

    def reference(self, note: Note, key: str, node: Node) -> Node:
        section = LINKS[key]
        thing = self.find(note, str(node.value), section)
        name = thing.name if thing else last_part(str(node.value))
        if section == "npcs" and key != "retires" and not self.draft.named(section, name):
            self.remarks.add("NPCs with no note have only their names", name)
            self.draft.add("npc", name, node.line)
        return Node(name, node.line)

    def names(self, node: Node) -> Iterator[Node]:
        """The names in a value, as links or as plain text."""
        for item in node.items():
            if not isinstance(item.value, str):
                self.draft.faults.pass_over(item.line, "It is not a name. Put the name in quotes.")
                continue
            targets = [link.target for link in links_in(item.value)]
            rest = item.value
            if targets:
                # Words beside a link are a remark on it, unless a comma sets them apart.
                parts = re.split(r"[,;]", re.sub(r"\([^()]*\)", "", LINK.sub("\0", item.value)))
                rest = ",".join(each for each in parts if "\0" not in each)
            plain = step_names(rest, self.known) if item is node or targets else [rest]
            yield from (Node(each, item.line) for each in (*targets, *plain) if each.strip())

    def find(self, note: Note, target: str, section: str) -> Thing | None:
        """The thing that a link or a name means."""
        notes = self.index.find(target, note.path)
        things = [self.taken[each] for each in notes if each in self.taken]
        fitting = [each for each in things if SECTION_OF[each.kind] == section]
        if fitting[1:]:
            what = "Links that fit several notes go to the first. Put the folder in the link"
            self.remarks.add(what, target)
        named = self.draft.named(section, target)
        return next(iter(fitting), named) or next(iter(things), None)


def role_of(block: Block, note: Note) -> str | None:
    """What the links in a block are, by the nearest heading that says."""
    for heading in reversed((*block.under, block)):
        if found := heading.topic and _ROLE.fullmatch(heading.topic):
            return None if heading is note.headline else found.lastgroup
    return None


def _entries(block: Block) -> list[str]:
    """A block's items, rows or lines."""
    if block.kind == "table":
        return [" | ".join(cells) for _, cells in block.rows[1:]]
    if block.kind == "item":
        return [block.text]
    return block.text.split("\n") if block.kind != "code" else []
