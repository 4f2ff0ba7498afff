"""Rows of text, out of an Excel workbook."""

import io
import warnings
import zipfile
from pathlib import Path
from typing import Any
from xml.parsers import expat

from openpyxl import load_workbook

from gmkit.errors import GmkitError
from gmkit.files.disk import MAX_BYTES, MAX_DEPTH, read_bytes
from gmkit.files.sheets.grids import MAX_CELLS, MAX_ROWS, UNCOMPUTED, Grid, filled_rows, too_large


def from_workbook(path: Path) -> list[Grid]:
    """Each worksheet, with the results of its formulas."""
    content = read_bytes(path)
    try:
        survey = _Survey(path.name)
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            survey.look_inside(archive)
        with warnings.catch_warnings(action="ignore"):  # They are about styles and validation.
            return _worksheets(content, path.name, survey.formulas)
    except GmkitError:
        raise
    except Exception:  # A damaged workbook fails in zipfile, zlib, XML or openpyxl, in many ways.
        raise GmkitError(
            f"{path.name} is not an Excel workbook, or it is damaged or has a password. "
            "Open it in a spreadsheet program, and save it as .xlsx or .csv."
        ) from None


class _Survey:
    """Meets the limits in one quick pass, since openpyxl holds much in memory before it yields."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.depth = self.elements = self.rows = 0
        self.formulas = self.empty_row = False

    def look_inside(self, archive: zipfile.ZipFile) -> None:
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            limit = f"{MAX_BYTES // 10**6} MB"
            raise GmkitError(f"Unpacked, {self.source} is larger than {limit}. Split it.")
        for name in (name for name in archive.namelist() if name.endswith((".xml", ".rels"))):
            parser = expat.ParserCreate()
            parser.ordered_attributes = True
            parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
            with archive.open(name) as part:
                parser.Parse(part.read(MAX_BYTES), True)

    def start(self, tag: str, attributes: object) -> None:
        self.depth += 1
        self.elements += 1
        tag = tag.rpartition(":")[2]
        if tag == "row":
            self.empty_row = True
        elif self.empty_row and tag in ("v", "is"):
            self.empty_row, self.rows = False, self.rows + 1
        elif tag == "f":
            self.formulas = True
        if self.depth > MAX_DEPTH:
            raise GmkitError(f"{self.source} is nested over {MAX_DEPTH} deep. Save it again.")
        if self.elements > MAX_CELLS or self.rows > MAX_ROWS:
            raise too_large(self.source)

    def end(self, tag: str) -> None:
        self.depth -= 1


def _worksheets(content: bytes, source: str, formulas: bool) -> list[Grid]:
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
        filled = list(filled_rows(enumerate(rows, 1), source))
        grids.append(Grid(sheet.title, filled, sheet.sheet_state != "visible"))
    return grids
