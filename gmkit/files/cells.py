"""What a cell of a sheet says, given the key that its column stands for."""

import dataclasses
import re
from collections.abc import Container, Iterator
from decimal import Decimal
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from gmkit.files.grids import UNCOMPUTED
from gmkit.files.outline import Node
from gmkit.names import fold

_TICKS = ("x", "✓", "✔", "☑")
_ERRORS = re.compile(r"#(?:REF!|NAME\?|VALUE!|DIV/0!|N/A|NUM!|ERROR!)")
_NUMBER = re.compile(r"[-+−]?\d{1,9}(?:[.,]\d{1,2}|(?:\.\d{1,9})?[eE][-+]\d\d)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def fault_in(cls: type, key: str, cell: str) -> str | None:
    """Why a cell cannot be trusted, if it cannot."""
    if cell == UNCOMPUTED or _ERRORS.fullmatch(cell):
        return (
            f"The formula for {key} has no result. Open the sheet in a spreadsheet program, "
            "mend the formula, and save it."
        )
    if _GROUPED.fullmatch(cell) and int in _types(cls).get(key, ()):
        return f"{key} is {cell!r}, which reads in two ways. Write it with no point or comma."
    return None


@cache
def _types(cls: type) -> dict[str, set[object]]:
    return {field.name: _plain_types(field.type) for field in dataclasses.fields(cls)}


def _plain_types(hint: Any) -> set[object]:
    """The types that an annotation allows, such as `int` and `None`, without their checks."""
    origin = get_origin(hint)
    if origin is Annotated:
        return _plain_types(get_args(hint)[0])
    if origin in (Union, UnionType):
        return {kind for each in get_args(hint) for kind in _plain_types(each)}
    return {origin or hint}


def typed(cls: type, key: str, node: Node) -> str | list[Node]:
    """A cell as its key takes it: a tick is true, and a list is split."""
    text, kinds = str(node.value), _types(cls).get(key, ())
    if bool in kinds:
        return "true" if fold(text) in _TICKS else text
    if tuple in kinds and key not in ("after", "to", "focus", "focuses", "improved"):
        joints = r"[\n;|]|\s+or\s+|(?<=\d),\s*" if key == "test" else r"[\n;|,]"
        return [Node(each.strip(), node.line) for each in re.split(joints, text) if each.strip()]
    if (int in kinds or key == "tn") and (number := _NUMBER.fullmatch(text)):
        value = Decimal(number[0].replace("−", "-").replace(",", "."))
        return str(int(value)) if value == int(value) else text
    return text


def step_names(cell: str, known: Container[str]) -> Iterator[str]:
    """The names in a cell. A comma or a semicolon parts them, unless a step has it in its name."""
    parts = re.split(r"([\n;|,])", cell)
    start = 0
    while start < len(parts):
        ends = range(min(len(parts), start + 15), start, -1)
        whole = (end for end in ends if end % 2 and fold("".join(parts[start:end])) in known)
        end = next(whole, start + 1)
        if name := "".join(parts[start:end]).strip():
            yield name
        start = end + 1
