"""Declarations from a DataFrame, such as one from a form or the `activities` of an interlude."""

from typing import Annotated, Any

from pydantic import BeforeValidator

from gmkit.errors import GmkitError
from gmkit.expanse.activities import Declaration
from gmkit.model import Many, as_list, built
from gmkit.names import fold, name_of

_RENAMED = {"character": "who", "name": "who", "with": "partners", "favoured": "favored"}
_RESULTS = ["interlude", "status", "rolls", "effect"]


def _rows(table: Any) -> object:
    """Without empty cells, and with the rows of partners who name each other merged."""
    if not hasattr(table, "columns"):
        return table
    table = table.reset_index() if _key(table.index.name) == "who" else table
    table = table.rename(columns=_key).drop(columns=_RESULTS, errors="ignore")
    if {"who", "activity"} - set(table.columns) or table.columns.has_duplicates:
        raise GmkitError("The table needs one column for the character, and one for the activity.")
    rows: dict[str, dict[str, Any]] = {}
    for cells in table.astype(object).where(table.notna(), "").to_dict("records"):
        if row := {key: value for key, value in cells.items() if str(value).strip()}:
            partners = row.pop("partners", ())
            partners = partners.split(",") if isinstance(partners, str) else partners
            row["who"] = [*_names(row.get("who")), *_names(partners)]
            essence = {**row, "favored": None, "who": sorted(map(fold, row["who"]))}
            key = fold(repr(sorted(essence.items())))
            if key not in rows or row.get("favored") is True:
                rows[key] = row
    return list(rows.values())


def _key(column: object) -> str:
    return _RENAMED.get(fold(str(column)), fold(str(column)))


def _names(people: object) -> list[str]:
    items: Any = as_list(people)
    return [name_of(each) for each in items]


Rows = Annotated[Many[Annotated[Declaration, built(Declaration)]], BeforeValidator(_rows)]
"""An argument that takes a DataFrame of declarations, or a list of mappings."""
