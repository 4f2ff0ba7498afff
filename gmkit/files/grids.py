"""Rows of text, out of a CSV file, a workbook or a DataFrame."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from gmkit.errors import GmkitError
from gmkit.files.disk import MAX_BYTES, read_bytes, unix_lines
from gmkit.trails.trail import MAX_STEPS

MAX_CELLS = 2_000_000
UNCOMPUTED = "\0"
"""Stands for a formula whose result the workbook does not hold."""

_SEPARATORS = ",;\t|"
_FILLED_ROW = re.compile(rb"</(?:v|is)></c>(?:<c [^<>]*/>)*+</row>")

Row = tuple[int, list[str]]
"""A row's number, and its cells."""


@dataclass
class Grid:
    """One sheet, without its empty rows."""

    name: str
    rows: list[Row] = field(default_factory=list)
    hidden: bool = False


def from_csv(text: str, name: str, source: str, score: Callable[[list[Row]], int]) -> Grid:
    """A text split at whichever usual separator gives the header with the best `score`."""
    text = unix_lines(text)

    def trial(separator: str) -> int:
        rows = csv.reader(io.StringIO(text[:100_000]), delimiter=separator, skipinitialspace=True)
        return score(list(islice(_filled(enumerate(rows), source), 60)))

    separator = max(_SEPARATORS, key=trial)
    if text.count(separator) + text.count("\n") > 2 * MAX_CELLS:
        raise _too_large(source)
    # The last row is swallowed if a quote was left open, and so shows that it was.
    reader = csv.reader(io.StringIO(f"{text}\n\0"), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    try:
        rows += _filled(enumerate(reader, 1), source, spare=1)
    except csv.Error:
        rows.append((rows[-1][0] + 1 if rows else 1, []))
    if (last := rows.pop())[1] != ["\0"]:
        raise GmkitError(f"{source}, row {last[0]}: A quote opens and never closes. Close it.")
    return Grid(name, rows)


def from_frame(frame: Any, source: str) -> Grid:
    """A DataFrame's header and rows. An index of names is its first column."""
    if len(frame) > MAX_STEPS or frame.size > MAX_CELLS:
        raise _too_large(source)
    header = [each[-1] if isinstance(each, tuple) else each for each in frame.columns]
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    if any(frame.index.names) or frame.index.inferred_type == "string":
        levels = [name or "index" for name in frame.index.names]
        header = [*levels, *header]
        keys = (key if isinstance(key, tuple) else (key,) for key in frame.index)
        rows = [[*key, *row] for key, row in zip(keys, rows, strict=True)]
    return Grid("", list(_filled(enumerate([header, *rows]), source)))


def from_workbook(path: Path) -> list[Grid]:
    """Each worksheet, with the results of its formulas."""
    content = read_bytes(path)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            formulas = _look_inside(archive, path.name)
        with warnings.catch_warnings(action="ignore"):  # They are about styles and validation.
            return _worksheets(content, path.name, formulas)
    except GmkitError:
        raise
    except Exception:  # A damaged workbook fails in zipfile, zlib, XML or openpyxl, in many ways.
        raise GmkitError(
            f"{path.name} is not an Excel workbook, or it is damaged or has a password. "
            "Open it in a spreadsheet program, and save it as .xlsx or .csv."
        ) from None


def _look_inside(archive: zipfile.ZipFile, source: str) -> bool:
    """Refuse a workbook that is too large, and tell whether it has formulas."""
    if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
        raise GmkitError(f"Unpacked, {source} is larger than {MAX_BYTES // 10**6} MB. Split it.")
    sheets = []
    for part in (part for part in archive.infolist() if "worksheets/" in part.filename):
        with archive.open(part) as file:
            sheets.append(file.read(MAX_BYTES))
    if sum(max(0, len(_FILLED_ROW.findall(sheet)) - 1) for sheet in sheets) > MAX_STEPS:
        raise _too_large(source)
    return any(re.search(rb"[<:]f[ >]", sheet) for sheet in sheets)


def _worksheets(content: bytes, source: str, formulas: bool) -> list[Grid]:
    from openpyxl import load_workbook

    def cells(sheet: Any) -> Any:
        sheet.reset_dimensions()
        return sheet.iter_rows()

    def result(cell: Any, typed: Any) -> object:
        missing = typed.data_type == "f" and cell.value is None and cell.data_type == "n"
        return UNCOMPUTED if missing else cell.value

    results = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    as_typed = load_workbook(io.BytesIO(content), read_only=True) if formulas else None
    grids = []
    for sheet in results.worksheets:
        if as_typed:
            pairs = zip(cells(sheet), cells(as_typed[sheet.title]), strict=True)
            rows = (list(map(result, *pair)) for pair in pairs)
        else:
            rows = ([cell.value for cell in row] for row in cells(sheet))
        filled = list(_filled(enumerate(rows, 1), source))
        grids.append(Grid(sheet.title, filled, sheet.sheet_state != "visible"))
    return grids


def _filled(rows: Iterable[tuple[int, Any]], source: str, spare: int = 0) -> Iterator[Row]:
    cells = filled = 0
    for number, row in rows:
        cells += len(row) or 1
        if cells > MAX_CELLS or filled > MAX_STEPS + 1 + spare:
            raise _too_large(source)
        if row.count(None) + row.count("") < len(row) and any(texts := list(map(_text, row))):
            filled += 1
            yield number, texts


def _text(value: object) -> str:
    """A cell as a GM would type it."""
    if isinstance(value, str):
        text = unix_lines(value).strip().strip("\ufeff\u200b")
        # Spreadsheets are told that `=`, `+` or `-` starts no formula by a leading apostrophe.
        return text[1:] if re.match(r"'[-+=@]", text) else text
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, list | tuple | set):
        return "\n".join(map(_text, sorted(value) if isinstance(value, set) else value))
    return "" if value is None else str(value)


def _too_large(source: str) -> GmkitError:
    return GmkitError(
        f"{source} has more than {MAX_STEPS:,} rows or {MAX_CELLS:,} cells, and an adventure "
        f"holds at most {MAX_STEPS:,} steps. Split it."
    )
