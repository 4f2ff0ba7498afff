"""Labeled fields. What the GM types is kept over redraws, and until then a default shows."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from gmkit.errors import GmkitError
from gmkit.widgets.toolkit.parts import Element

V = TypeVar("V")


@dataclass(frozen=True)
class Field(Generic[V]):
    """A part to put in a panel. Its `value` is whatever it holds at the moment of asking."""

    _element: Element
    _read: Callable[[], V]

    @property
    def value(self) -> V:
        return self._read()

    def __iter__(self) -> Iterator[Element]:
        yield self._element


class Form:
    """One panel's fields. A field is known by its `key`, which is its label unless given."""

    def __init__(self, name: str) -> None:
        self._prefix = f"{name}/"
        self._typed: dict[str, Any] = {}
        self._once: set[str] = set()
        self._choices: set[str] = set()

    def text(
        self,
        label: str,
        default: str = "",
        *,
        key: str = "",
        hint: str = "",
        lines: int = 1,
        suggest: Iterable[str] = (),
        once: bool = False,
    ) -> Field[str]:
        """Free text. With `once` it is emptied when a button has used it."""
        key = key or label
        attributes = {"placeholder": hint, "rows": lines > 1 and lines, "suggest": list(suggest)}
        tag = "textarea" if lines > 1 else "input"
        element = self._labeled(label, key, tag, default, attributes, "gm-wide" * (lines > 1))
        return Field(element, lambda: str(self._use(key, default, once)).strip())

    def number(
        self, label: str, default: int = 0, *, key: str = "", once: bool = False
    ) -> Field[int]:
        """A whole number. An empty field counts as its default."""
        key = key or label

        def read() -> int:
            typed = re.sub("[−–]", "-", str(self._use(key, default, once))).strip()
            if typed and not re.fullmatch(r"[+-]? *[0-9]{1,9}", typed):
                raise GmkitError(f"{label}: {typed!r} is not a whole number.")
            return int(typed.replace(" ", "") or default)

        attributes = {"data-number": True}
        return Field(self._labeled(label, key, "input", str(default), attributes, "gm-short"), read)

    def dice(
        self, label: str = "Dice by hand", *, key: str = "", hint: str = "4 2 6", d6: bool = True
    ) -> Field[list[int] | None]:
        """Faces rolled at the table, used once, or None. With `d6`, 426 is three dice."""
        key = key or label

        def read() -> list[int] | None:
            typed = str(self._use(key, "", once=True))
            if not re.fullmatch(r"[0-9\s,;+/.\[\]()-]{0,3000}", typed):
                raise GmkitError(f"{label}: {typed!r} is not a roll. Type the faces: {hint}")
            return [int(face) for face in re.findall("[0-9]" if d6 else "[0-9]+", typed)] or None

        attributes = {"placeholder": f"e.g. {hint}"}
        return Field(self._labeled(label, key, "input", "", attributes, "gm-dice"), read)

    def choice(
        self,
        label: str,
        options: Iterable[str] | Mapping[str, str],
        default: str | None = None,
        *,
        key: str = "",
        spread: bool = False,
    ) -> Field[str]:
        """One of `options`, or of a mapping from value to wording. By default it is the first.

        With `spread` they all show, so that choosing takes one click.
        """
        key = key or label
        self._choices.add(key)
        offered = dict(options) if isinstance(options, Mapping) else {o: o for o in options}

        def read() -> str:
            wanted = (self._typed.get(key), default, *offered)
            return next((str(each) for each in wanted if each in offered), "")

        if spread:
            radios = [
                self._box(text, key, "radio", value == read(), {"value": value})
                for value, text in offered.items()
            ]
            return Field(_group(label, key, radios), read)
        items = [Element("option", "", text, {"value": value}) for value, text in offered.items()]
        attributes = {"name": self._prefix + key, "value": read(), "aria-label": label}
        inside = (Element("span", "gm-label", label), Element("select", "", items, attributes))
        return Field(Element("label", "gm-field", inside, key=key), read)

    def check(
        self, label: str, default: bool = False, *, key: str = "", once: bool = False
    ) -> Field[bool]:
        """A checkbox."""
        key = key or label
        box = self._box(label, key, "checkbox", bool(self._typed.get(key, default)), {})
        return Field(box, lambda: bool(self._use(key, default, once)))

    def several(
        self,
        label: str,
        options: Iterable[str],
        default: Iterable[str] = (),
        *,
        key: str = "",
        once: bool = False,
    ) -> Field[list[str]]:
        """Any of `options`."""
        key, chosen = key or label, set(default)
        boxes = {o: self.check(o, o in chosen, key=f"{key}/{o}", once=once) for o in options}
        group = _group(label, key, [element for box in boxes.values() for element in box])
        return Field(group, lambda: [option for option, box in boxes.items() if box.value])

    def put(self, key: str, value: str | bool) -> None:
        """Fill a field as if the GM had."""
        self._typed[key] = value

    def clear(self, *starts: str) -> None:
        """Return to their defaults the fields whose keys begin so."""
        self._typed = {k: v for k, v in self._typed.items() if not k.startswith(starts)}

    def choices(self) -> dict[str, Any]:
        """What has been picked from lists, as against typed or ticked."""
        return {key: value for key, value in self._typed.items() if key in self._choices}

    def take(self, typed: Mapping[str, Any]) -> None:
        """Keep this form's share of what the front end sent."""
        own = (name for name in typed if name.startswith(self._prefix))
        self._typed |= {name.removeprefix(self._prefix): typed[name] for name in own}

    def submit(self, action: Callable[[], V]) -> V:
        """Run an action and then, unless it is refused, empty the one-use fields that it read."""
        self._once.clear()
        result = action()
        self._typed = {k: v for k, v in self._typed.items() if k not in self._once}
        return result

    def _use(self, key: str, default: object, once: bool) -> object:
        if once:
            self._once.add(key)
        return self._typed.get(key, default)

    def _labeled(
        self, label: str, key: str, tag: str, default: str, more: Mapping[str, Any], classes: str
    ) -> Element:
        attributes = {"name": self._prefix + key, "value": self._typed.get(key, default), **more}
        control = Element(tag, attributes={**attributes, "aria-label": label})
        inside = (Element("span", "gm-label", label), control)
        return Element("label", f"gm-field gm-typed {classes}", inside, key=key)

    def _box(self, label: str, key: str, kind: str, on: bool, more: Mapping[str, str]) -> Element:
        attributes = {"type": kind, "name": self._prefix + key, "checked": on, **more}
        return Element("label", "gm-check", (Element("input", attributes=attributes), label))


def _group(label: str, key: str, boxes: list[Element]) -> Element:
    inside = (Element("span", "gm-label", label), Element("div", "gm-options", boxes))
    return Element("div", "gm-field", inside, {"role": "group", "aria-label": label}, key)
