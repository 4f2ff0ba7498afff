"""What a move returns: its entry in the journal."""

import copy
import dataclasses
from collections.abc import Callable, Iterable
from typing import Any

from gmkit.campaign.engine.records import Record, unpack
from gmkit.cards import Card, Text
from gmkit.names import listed
from gmkit.shown import Shown

READ_AS: dict[str, Callable[[Any], object]] = {"dice": tuple}
"""Facts are stored as plain values. A family lists here those that come back as something else."""


class Entry(Shown):
    """A move as it was recorded: `.number`, `.replayed`, `.undone`, and the move's own results,
    such as `.success` and `.total`.
    """

    def __init__(
        self,
        record: Record,
        *,
        replayed: bool = False,
        undone_by: int | None = None,
        changed_by: Record | None = None,
        unsure: bool = False,
        remarks: Callable[[], Iterable[Text]] = tuple,
        again: "Callable[[], Entry] | None" = None,
        offer: "Callable[[Entry], None] | None" = None,
    ) -> None:
        self.number = record.number
        self.replayed = replayed
        self.undone = undone_by is not None
        self._record, self._undone_by, self._remarks = record, undone_by, remarks
        self._changed_by = changed_by
        """The last ruling on its roll."""
        self._unsure = unsure
        """Whether it was replayed for a cell that may be a new one."""
        self._again = again or (lambda: self)
        """Play the same move anew."""
        self._offer = offer

    @property
    def _summary(self) -> str:
        return self._record.summary

    @property
    def _stands(self) -> bool:
        """Whether it is a move that can be taken back, and not an undo or already undone."""
        return not self.undone and self._record.undoes is None

    def __getattr__(self, name: str) -> Any:
        facts = {} if name.startswith("_") else self._record.facts
        if name not in facts:
            raise AttributeError(f"This entry has no {name!r}. It has {listed(self.__dir__())}.")
        value = copy.deepcopy(facts[name])
        return READ_AS[name](value) if name in READ_AS and value is not None else value

    def __dir__(self) -> list[str]:
        facts = vars(self)["_record"].facts if "_record" in vars(self) else ()
        return ["number", "replayed", "undone", *(name for name in facts if name[0] != "_")]

    def __repr__(self) -> str:
        marks = [mark for mark in ("replayed", "undone") if getattr(self, mark)]
        marks += [f"changed by #{self._changed_by.number}"] if self._changed_by else []
        return f"#{self.number} {self._record.summary}" + (f" ({listed(marks)})" if marks else "")

    def _card(self) -> Card:
        card, parts = unpack(self._record.card), []
        if note := self._record.arguments.get("note"):
            parts.append(Text(note, label="Note"))
        if self.undone:
            parts.append(Text(f"Entry {self._undone_by} took this back.", "warning", "Undone"))
        parts += self._remarks()
        recorded = f"This is entry {self.number} as it was recorded, and nothing has changed."
        if self._unsure:
            why = "gmkit cannot tell a new cell from the old one run again, merged or split."
            how = "If you meant a new move, click Play again or add a note=."
            parts.append(Text(f"{recorded} {why} {how}", "warning", "Replayed"))
        elif self.replayed:
            how = "To play it again, use a new cell, add a note=, or click Play again."
            parts.append(Text(f"{recorded} {how}", "quiet", "Replayed"))
        kicker = " · ".join(filter(None, (f"#{self.number}", card.kicker)))
        first = []
        if ruling := self._changed_by:
            text = f"Entry {ruling.number} changed this roll. {ruling.summary}"
            first.append(Text(text, "warning", "Changed"))
        return dataclasses.replace(card, kicker=kicker, parts=(*first, *card.parts, *parts))

    def _ipython_display_(self) -> None:
        if not (self.replayed and self._offer):
            raise NotImplementedError  # IPython then shows the card alone.
        self._offer(self)
