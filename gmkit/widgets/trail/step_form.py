"""The editor's fields for one step."""

import re
from collections.abc import Iterable
from typing import Any

from gmkit.adventure import Adventure
from gmkit.expanse.attitudes import Attitude
from gmkit.trails.steps import KINDS, Step
from gmkit.widgets.toolkit.form import Field, Form
from gmkit.widgets.toolkit.parts import Piece, folded, row

_SEPARATORS = {"test": ";", "focus": "[,;]", "was": ";"}


class StepForm:
    """With no `step`, the fields of a new one. What is typed is kept under keys of its `page`."""

    def __init__(self, form: Form, page: str, adventure: Adventure, step: Step | None) -> None:
        self._form, self._page, self._step = form, page, step
        self._fields: dict[str, tuple[Field[Any], object]] = {}
        kinds = {kind: kind.capitalize() for kind in KINDS}
        self.main: Piece = (
            self._text("Name", "name"),
            self._choice("Kind", "kind", kinds, spread=True),
            self._text("Test", "test", "e.g. Searching TN 13; Security TN 11"),
            row(
                self._text("Focus", "focus", "e.g. Security"),
                self._text("Needs", "needs", "any, all, 2"),
            ),
            self._text("Read aloud", "text", lines=3),
            self._text("Notes for the GM", "notes", lines=2),
        )
        self.more: Piece = folded(
            "More",
            row(self._text("Tries", "tries"), self._text("Threshold", "threshold")),
            row(
                self._named("NPC", "npc", (npc.name for npc in adventure.npcs)),
                self._named("Attitude", "attitude", map(str, Attitude)),
            ),
            self._named("Hazard", "hazard", (hazard.name for hazard in adventure.hazards)),
            self._text("Second way to", "same_as", "Another step's name"),
            # An embedded picture is megabytes of text.
            not self._saved("image").startswith("data:") and self._text("Picture file", "image"),
            row(
                self._check("Held in reserve", "reserve"), self._check("Red herring", "red_herring")
            ),
            step and self._text("Former names", "was"),
        )

    def changes(self) -> dict[str, Any]:
        """The keys that the GM has changed, as a step takes them."""
        typed = {
            key: field.value for key, (field, was) in self._fields.items() if field.value != was
        }
        return {key: _as_key(key, value) for key, value in typed.items()}

    def _saved(self, key: str) -> str:
        value = getattr(self._step, key, "clue" if key == "kind" else None)
        if isinstance(value, tuple):
            return "; ".join(map(str, value))
        return "" if value is None else str(value).strip()

    def _text(self, label: str, key: str, hint: str = "", lines: int = 1) -> Piece:
        saved = self._saved(key)
        field = self._form.text(label, saved, key=self._page + key, hint=hint, lines=lines)
        self._fields[key] = field, saved
        return field

    def _choice(self, label: str, key: str, options: dict[str, str], spread: bool = False) -> Piece:
        saved = self._saved(key)
        options = options if saved in options else {**options, saved: saved}
        field = self._form.choice(label, options, saved, key=self._page + key, spread=spread)
        self._fields[key] = field, saved
        return field

    def _named(self, label: str, key: str, names: Iterable[str]) -> Piece:
        return self._choice(label, key, {"": "None"} | {name: name for name in names})

    def _check(self, label: str, key: str) -> Piece:
        saved = bool(getattr(self._step, key, False))
        field = self._form.check(label, saved, key=self._page + key)
        self._fields[key] = field, saved
        return field


def _as_key(key: str, value: Any) -> object:
    if key in _SEPARATORS:
        return [each.strip() for each in re.split(_SEPARATORS[key], value) if each.strip()]
    return None if value == "" and key not in ("name", "text", "notes") else value
