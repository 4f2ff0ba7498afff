"""Moves about the journal itself: game sessions, notes and undo."""

from itertools import chain
from typing import Annotated, Unpack

from pydantic import BeforeValidator

from gmkit.campaign.engine.entries import Entry
from gmkit.campaign.engine.moves import Common, move
from gmkit.campaign.engine.play import Outcome, Play
from gmkit.campaign.engine.recorder import Recorder
from gmkit.campaign.engine.records import Record
from gmkit.campaign.engine.replay import origin
from gmkit.campaign.engine.state import CAMPAIGN, subject
from gmkit.cards import Card, Text
from gmkit.errors import GmkitError
from gmkit.model import Converted, Many, Name, Whole, checked
from gmkit.names import fold, listed

EntryNumber = Annotated[
    Converted[Whole], BeforeValidator(lambda entry: getattr(entry, "number", entry))
]
"""An argument that takes an entry or its number."""


@move("session")
def _begin(play: Play, name: Name, **_: Unpack[Common]) -> Outcome:
    play.set(play.scoped("session", name), "begun", True)
    play.set(CAMPAIGN, "session", name)
    return Outcome(f"Game session {name} begins", Card(name, kicker="Game session"))


@move("note")
def note(
    play: Play, text: str, *, public: bool = False, only: Many[Name] = (), **_: Unpack[Common]
) -> Outcome:
    """Write in the journal. Players see it only if it is `public`, or `only` for some of them."""
    if not text.strip():
        raise GmkitError("The note is empty. Write something in it.")
    readers = [play.party[name].name for name in only]
    if public or readers:
        number = str(len(play.journal.records) + 1)
        told = {"text": text, "only": readers, "session": play.get(CAMPAIGN, "session")}
        play.set(subject("recap", number, (play.adventure.title,)), "told", told)
        part = Text(text, "aloud", f"For {listed(readers) or 'the players'}")
    else:
        part = Text(text, "notes", "GM only")
    return Outcome(" ".join(text.split()), Card("Note", (part,)), {"public": public or bool(only)})


@move("undo")
def undo(play: Play, entry: EntryNumber | None = None, **_: Unpack[Common]) -> Outcome:
    """Take back the last move that stands, or the entry with this number.

    It is refused while a later entry depends on that one.
    """
    if entry is None and not play.journal.standing:
        raise GmkitError("There is nothing to undo: no move stands.")
    record = standing(play, next(reversed(play.journal.standing)) if entry is None else entry)
    if later := play.journal.dependents(record.number):
        raise blocked(record, later, "undone")
    play.undoes = record.number
    title = f"#{record.number}, {record.summary}"
    card = Card(title, kicker="Undo", verdict="Taken back", tone="warning")
    return Outcome(f"Took back {title}", card, {"entry": record.number})


def standing(play: Play, number: int) -> Record:
    """An entry, if it is a move that stands."""
    record = play.journal[number]
    if record.undoes is not None:
        raise GmkitError(
            f"Entry {number} is an undo. To bring entry {record.undoes} back, make its move "
            "again, with dice= for the same roll."
        )
    if by := play.journal.undone_by.get(number):
        raise GmkitError(f"Entry {number} was already taken back by entry {by}.")
    return record


def blocked(record: Record, later: list[Record], what: str) -> GmkitError:
    """The refusal to touch an entry on which later ones depend."""
    names = listed((f"#{each.number} ({each.summary})" for each in reversed(later)), most=3)
    return GmkitError(
        f"Entry {record.number} ({record.summary}) cannot be {what} while later play depends "
        f"on it: {names}. Undo that first."
    )


def current_session(play: Play) -> str | None:
    """The name of the game session under way, if one was named."""
    name: str | None = play.get(CAMPAIGN, "session")
    return name


def has_begun(play: Play, session: str) -> bool:
    return bool(play.get(play.scoped("session", session), "begun"))


def _start(play: Play, begun: int) -> int:
    """An adventure's first game session takes in the moves made before it was named."""
    titles = set(map(fold, play.titles))
    own = (each for each in play.journal.records if fold(each.adventure) in titles)
    first = next(own)
    session = next(each for each in chain([first], own) if each.move == "session")
    return first.number if session.number == begun else begun


class Bookkeeping(Recorder):
    note = note
    undo = undo

    @checked
    def session(self, name: Name, *, note: str | None = None) -> Entry:
        """Begin a game session. Naming one that has begun changes nothing."""
        state, this = self._journal.state, self._view().scoped("session", name)
        if begun := state.last(this, "begun"):
            entry = Entry(self._journal[begun.number], replayed=True)
            self._prepare(call := origin())
            self._matcher.take(entry._record, call)
        else:
            entry = _begin(self, name, note=note)
            entry._left_behind = None  # Editing the name is how the next game session begins.
        # It may have been begun, undone and begun again, with moves to replay in between.
        self._matcher.name_session(_start(self._play(), state.debut(this) or entry.number))
        return entry
