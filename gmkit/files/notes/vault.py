"""A folder of notes, such as an Obsidian vault, as one adventure with a note for each thing."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from gmkit.adventure import Adventure
from gmkit.errors import GmkitError
from gmkit.expanse.abilities import ABILITIES
from gmkit.expanse.characters import Character
from gmkit.files.building import build_party
from gmkit.files.foundry.actors import Actor
from gmkit.files.notes.draft import SECTION_OF, Draft, Thing
from gmkit.files.notes.folder import Folder, Index, is_note
from gmkit.files.notes.keys import key_meant
from gmkit.files.notes.kinds import ADVENTURE, is_surely_a_pc, kind_of, name_of
from gmkit.files.notes.links import Linker
from gmkit.files.notes.lists import has_revelations, remark_on_rolls
from gmkit.files.notes.note import Note
from gmkit.files.outline import Node
from gmkit.names import counted, listed

_SCORES = {each.lower() for each in ABILITIES}
_OTHER_PREP = (".canvas", ".csv", ".xlsx", ".mmd", ".yaml", ".yml", ".json")


def read_vault(path: Path) -> Adventure:
    """Everything that a folder's notes hold, with one warning for what was guessed or left."""
    vault = _Vault(path)
    draft = vault.draft
    vault.read()
    title = vault.read_adventure_note()
    vault.settle()
    adventure = draft.build(title, vault.folder.root)
    _remark_on_goals(adventure, draft)
    draft.faults.warn(f"{draft.faults.source}: took {_contents(adventure)}.")
    return adventure


def read_vault_party(path: Path) -> list[Character]:
    """Only the characters, so that nothing is said about the other notes."""
    vault = _Vault(path, only="character")
    vault.read()
    faults = vault.draft.faults
    party = build_party(Node([each.record() for each in vault.draft.things], 0), faults)
    faults.warn(f"{faults.source}: took {counted(len(party), 'character')}.")
    return party


class _Vault:
    """A folder, or one note by itself."""

    def __init__(self, path: Path, only: str | None = None) -> None:
        whole = path.is_dir()
        self.name = " ".join(path.resolve().name.split()) or "Untitled"
        self.folder = Folder(path if whole else path.parent, self.name)
        self.draft = Draft(self.folder.faults)
        self.remarks = self.folder.faults.remarks
        files = self.folder.files() if whole else [PurePosixPath(path.name)]
        exports = {e: self.folder.actors(e, for_party=bool(only)) for e in files if not is_note(e)}
        self.others = [each for each, actors in exports.items() if actors is None]
        self.actors = [actor for actors in exports.values() for actor in actors or ()]
        notes = self.opened([each for each in files if is_note(each)], path)
        self.kinds = {note: kind_of(note, self.folder.root.name) for note in notes}
        self.untyped = set(self.kinds.values()) <= {None, ADVENTURE}
        self.taken: dict[Note, Thing] = {}
        for note, said in self.kinds.items():
            fits = only is None or any(key_meant(only, key) in _SCORES for key in note.front)
            kind = said or (only or "lead" if self.untyped and fits else None)
            if kind and kind != ADVENTURE and only in (None, kind):
                self.taken[note] = self.draft.add(kind, name_of(note, kind), note.base + 1)
        self.cast = self.things_for([each for each in self.actors if only in (None, each.kind)])
        pictures = Index((each, each) for each in self.others)
        self.linker = Linker(self.draft, self.folder, notes, self.taken, pictures)

    def things_for(self, actors: list[Actor]) -> dict[Thing, Actor]:
        """An actor and a note of the same name are one person."""
        cast: dict[Thing, Actor] = {}
        for actor in actors:
            thing = self.draft.named(SECTION_OF[actor.kind], actor.name)
            if thing is None or thing in cast:
                line = next(iter(actor.keys.values())).line
                thing = self.draft.add(actor.kind, actor.name, line)
            cast[thing] = actor
        return cast

    def read(self) -> None:
        """Give each thing its keys. What a note states wins over its actor."""
        for note, thing in self.taken.items():
            self.linker.read(note, thing)
        for thing, actor in self.cast.items():
            thing.keys = actor.keys | thing.keys
            if "notes" in actor.keys:
                thing.append("notes", str(actor.keys["notes"].value))

    def opened(self, paths: Sequence[PurePosixPath], typed: Path) -> list[Note]:
        notes = [note for each in paths if (note := self.folder.open(each))]
        if not (notes or self.actors):
            if self.folder.refusals:
                raise self.folder.refusals[0]
            why = "".join(f"\n  {each}" for each in self.draft.faults.doubts())
            raise GmkitError(
                f"{str(typed)!r} is a folder with no Markdown notes or Foundry actors that can be "
                f"read. Name a file in it, or a folder of .md files.{why}"
            )
        return notes

    def read_adventure_note(self) -> str:
        """Take the adventure's own keys from the one note about it, and give its title."""
        notes = [note for note, kind in self.kinds.items() if kind == ADVENTURE]
        if notes[1:]:
            self.remarks.add(
                "Several notes are about the whole adventure, so none was read. "
                "Keep `type: adventure` on one",
                *(str(each.path) for each in notes),
            )
        if len(notes) != 1:
            return self.name
        self.linker.read_adventure(notes[0])
        return name_of(notes[0], ADVENTURE)

    def settle(self) -> None:
        """Fill in what the notes leave unsaid, and say so."""
        draft, say = self.draft, self.remarks.add
        if self.untyped and self.taken:
            say("No note says its kind, so each is a lead. Give some `type: clue` or `reveal`")
        if not draft.arrows:
            self.linker.follow_mentions()
            if draft.arrows:
                say(
                    "No note lists its clues or leads, so each mention of a step was taken as an "
                    "arrow. To choose the arrows, put their links under a heading called Leads"
                )
        for step in draft.steps:
            if step.kind == "reveal" and "needs" not in step.keys:
                step.keys["needs"] = Node("any", step.line)
                if not step.after:
                    what = "Reveals that nothing points at follow from any clue. List their clues"
                    say(what, step.name)
            elif step.kind == "clue" and not (
                step.after or step.keys.keys() & {"needs", "reserve"}
            ):
                say("Clues with no place are open from the start. Add `found_in`", step.name)
            ways = step.keys.keys() & {"test", "focus", "chance"}
            if step.kind == "clue" and "notes" in step.keys and not ways:
                remark_on_rolls(step, draft)
        draft.put_in_order()
        self.remark_on_the_rest()

    def remark_on_the_rest(self) -> None:
        notes = [note for note, kind in self.kinds.items() if note not in self.taken and not kind]
        guessed = (
            thing.name
            for note, thing in self.taken.items()
            if thing.kind == "character"
            and not (is_surely_a_pc(note) or thing.keys.keys() - {"text", "notes"})
        )
        remarks = {
            "Clues or leads with no link were kept only as notes. Give each its own note": [
                *filter(None, self.linker.unlinked)
            ],
            "Taken as the players' characters. Give any other `type: npc`": [*guessed],
            "Notes of no kind were left out. To take one, add `type: lead`, clue, reveal or npc": [
                str(each.path) for each in notes
            ],
            "Revelation lists and charts were not read. Load such a page by itself": [
                str(note.path) for note in self.kinds if _is_a_page(note, note in self.taken)
            ],
            "Files that are not Markdown were not read": [
                str(each) for each in self.others if each.suffix.lower() in _OTHER_PREP
            ],
        }
        for what, things in remarks.items():
            if things:
                self.remarks.add(what, *things)


def _is_a_page(note: Note, taken: bool) -> bool:
    charted = any(each.kind == "code" and "mermaid" in each.text for each in note.blocks)
    return charted or has_revelations(note, strictly=taken)


def _remark_on_goals(adventure: Adventure, draft: Draft) -> None:
    for trail in adventure.trails:
        reveals = [s.name for s in trail.steps if s.kind == "reveal" and not s.optional]
        if reveals[1:] and not trail.goal:
            draft.faults.remarks.add(
                "The reveal furthest from the start was taken as the goal. "
                "To choose, write `goal:` in a note with `type: adventure`",
                reveals[-1],
            )


def _contents(adventure: Adventure) -> str:
    counts = Counter(step.kind for trail in adventure.trails for step in trail.steps)
    counts.update({each._kind: len(each) for key, each in adventure._filled() if key != "trails"})
    return listed(counted(count, noun) for noun, count in counts.items()) or "nothing"
