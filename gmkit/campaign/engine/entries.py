"""What a move returns: its entry in the journal."""

import copy
import dataclasses
from collections.abc import Callable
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
        left_behind: Record | None = None,
        again: "Callable[[], Entry] | None" = None,
        offer: "Callable[[Entry], None] | None" = None,
    ) -> None:
        self.number = record.number
        self.replayed = replayed
        self.undone = undone_by is not None
        self._record, self._undone_by, self._left_behind = record, undone_by, left_behind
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
        return f"#{self.number} {self._record.summary}" + (f" ({listed(marks)})" if marks else "")

    def _card(self) -> Card:
        card, parts = unpack(self._record.card), []
        if note := self._record.arguments.get("note"):
            parts.append(Text(note, label="Note"))
        if self.undone:
            parts.append(Text(f"Entry {self._undone_by} took this back.", "warning", "Undone"))
        if self.replayed:
            how = "To play it again, use a new cell, add a note=, or click Play again."
            recorded = f"This is entry {self.number} as it was recorded, and nothing has changed."
            parts.append(Text(f"{recorded} {how}", "quiet", "Replayed"))
        if old := self._left_behind:
            stands = f"This cell's earlier move still stands: #{old.number}, {old.summary}."
            parts.append(Text(f"{stands} To take it back, call undo({old.number}).", "warning"))
        kicker = " · ".join(filter(None, (f"#{self.number}", card.kicker)))
        return dataclasses.replace(card, kicker=kicker, parts=(*card.parts, *parts))

    def _ipython_display_(self) -> None:
        if not (self.replayed and self._offer):
            raise NotImplementedError  # IPython then shows the card alone.
        self._offer(self)
