"""Sheets of characters or of steps, as people keep them. They are judged as YAML is."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from gmkit.adventure import Adventure
from gmkit.errors import GmkitError, warn
from gmkit.expanse.characters import Character
from gmkit.files.building import build_adventure, build_party, keys_of
from gmkit.files.labels import split_mark
from gmkit.files.outline import Faults, Forgives, Node, Record, check_size
from gmkit.files.sheets.columns import (
    HOLDS,
    PLACES,
    Header,
    column_key,
    fault_in,
    find_header,
    sections_for,
    step_names,
    typed,
)
from gmkit.files.sheets.grids import Grid, Row
from gmkit.model import shorten
from gmkit.names import fold, listed, nearest, squash
from gmkit.trails.steps import KINDS

_ROWS_A_SHEET = 10**7
"""A place in a workbook is one number: its sheet's times this, plus its row."""
_NOTHING = ("-", "–", "—", "--", "n/a", "na", "none", "null", "nan")
_SUMS = ("total", "totals", "sum", "average", "grand total")
_SEVERAL = ("focuses", "focus", "improved", "after", "to", "test", "was", "notes")
_LINKS = ("after", "to", "at", "shows")
_CONCLUSIONS = ("revelation", "conclusion", "reveals", "proves")
_NO_NAMES = "No heading says which column has the names. Call that column `Name`."
_CHARACTER = ("character", "charactername", "playercharacter", "pc")


def header_score(rows: list[Row]) -> int:
    """How much some rows look like a sheet."""
    header = find_header(rows, HOLDS)
    return header.score if header else 0


def read_sheets(grids: Sequence[Grid], source: str, title: str, folder: Path) -> Adventure:
    """An adventure with whatever the sheets hold."""
    book = _Book(grids, source, title)
    sections = book.read(tuple(HOLDS))
    root = Node({"title": Node(title, 0), **sections}, 0)
    try:
        return build_adventure(root, book.faults, folder)
    finally:
        book.warn()


def read_table(grid: Grid, title: str, faults: Faults) -> Record:
    """The sections that one table of a page fills. Its rows' numbers are the page's lines."""
    book = _Book([grid], faults.source, title)
    book.faults = faults
    try:
        return book.read(tuple(HOLDS))
    finally:
        for remark in book.remarks:
            faults.remarks.add(remark.removesuffix("."))


def read_party_sheets(grids: Sequence[Grid], source: str) -> list[Character]:
    """Only the characters."""
    book = _Book(grids, source, "")
    party = book.read(("party",))["party"]
    try:
        return build_party(party, book.faults)
    finally:
        book.warn()


class _Book:
    def __init__(self, grids: Sequence[Grid], source: str, title: str) -> None:
        self.grids, self.source, self.title = grids, source, title
        self.faults = Faults(source, self.spot, Forgives.EXTRAS)
        self.remarks: list[str] = []

    def warn(self) -> None:
        if remarks := [*self.remarks, *self.faults.doubts()]:
            warn(f"{self.source} was not carried over exactly. {' '.join(remarks)}")

    def spot(self, line: int) -> str:
        sheet, row = divmod(line, _ROWS_A_SHEET)
        return f"sheet {self.grids[sheet].name!r}, row {row}" if self.grids[1:] else f"row {row}"

    def read(self, wanted: tuple[str, ...]) -> dict[str, Node]:
        records: dict[str, list[Record]] = {}
        skipped, nameless, step_sheets = [], [], []
        for index, grid in enumerate(self.grids):
            alone = wanted == ("party",) and not self.grids[1:]
            header = find_header(grid.rows, sections_for("" if alone else grid.name))
            if header is None or grid.hidden:
                skipped += [repr(grid.name)] if grid.rows else []
            elif not header.named:
                number = index * _ROWS_A_SHEET + grid.rows[header.place][0]
                nameless.append(number)
            elif header.section in wanted:
                found = list(self.records(grid, header, index * _ROWS_A_SHEET))
                records.setdefault(header.section, []).extend(found)
                step_sheets += [(grid.name, found)] if header.section == "trails" else []
        if not any(records.values()):
            for number in nameless:
                self.faults.add(number, _NO_NAMES)
            self.faults.check()
            raise self.nothing_found(wanted, has_header=bool(records))
        if skipped:
            self.remarks.append(f"Hidden sheets or ones with no header: {listed(skipped)}.")
        self.remarks += [f"Not read: {self.spot(number)}. {_NO_NAMES}" for number in nameless]
        self.stand_in(records)
        check_size(len(records.get("trails", ())), self.source)
        sections = {key: _list(each) for key, each in records.items()}
        return sections | ({"trails": self.trails(step_sheets)} if step_sheets else {})

    def stand_in(self, records: dict[str, list[Record]]) -> None:
        """Steps may name NPCs and hazards where there is no sheet for them, as in any CSV file."""
        steps = records.get("trails", [])
        npcs = {fold(str(step["npc"].value)): step["npc"] for step in steps if "npc" in step}
        if npcs and "npcs" not in records:
            records["npcs"] = [{"name": name} for name in npcs.values()]
            names = listed((shorten(name.value) for name in npcs.values()), most=8)
            self.remarks.append(f"NPCs with no sheet have only their names: {names}.")
        risky = [step for step in steps if "hazard" in step and "hazards" not in records]
        for step in risky:
            hazard = step.pop("hazard")
            notes = step.setdefault("notes", Node("", hazard.line))
            notes.value = f"{notes.value}\n\nHazard: {hazard.value}".strip()
        if risky:
            self.remarks.append("Hazards with no sheet are only named in their steps' notes.")

    def nothing_found(self, wanted: tuple[str, ...], *, has_header: bool) -> GmkitError:
        if has_header:
            return GmkitError(f"{self.source} has a header, but no rows below it. Add some.")
        steps = "" if wanted == ("party",) else ", or `Name, Kind, After, Test` for steps"
        return GmkitError(
            f"{self.source} has no sheet of characters{' or steps' if steps else ''}. It needs a "
            f"header row such as `Name, Level, Perception, Focuses`{steps}."
        )

    def records(self, grid: Grid, header: Header, base: int) -> Iterator[Record]:
        lines = [[(base + number, cell) for cell in cells] for number, cells in grid.rows]
        if header.turned:
            lines = [list(line) for line in zip_longest(*lines, fillvalue=(base, ""))]
        headings = [cell for _, cell in lines[header.place]]
        keys = self.keys(header, headings, lines[header.place][0][0])
        used: set[int] = set()
        for line in lines[header.place + 1 :]:
            cells = [cell for _, cell in line]
            if any(cells[len(headings) :]):
                self.faults.add(
                    line[0][0],
                    "It has more cells than the header. Give each column a heading, and put "
                    "quotes around a cell that has the separator in it.",
                )
            elif cells[: len(headings)] != headings:
                used |= {place for place, cell in enumerate(cells) if cell}
                if record := self.record(header.section, keys, line):
                    yield record
        unused = [headings[place] for place in sorted(used) if keys[place] is None]
        if unused:
            names = (_with_guess(heading, header.section) for heading in unused)
            self.remarks.append(f"Unused columns: {listed(dict.fromkeys(names), most=20)}.")

    def keys(self, header: Header, headings: list[str], line: int) -> list[str | None]:
        """One column for each key: the one that spells it out, if several mean it."""
        keys = [key for key, _ in zip_longest(header.keys, headings)]
        if {"name", "after", *KINDS}.intersection(keys) == {"clue"}:
            keys = [k or _beside_clue(each) for k, each in zip(keys, headings, strict=False)]
        for key in dict.fromkeys(key for key in keys if key and key not in _SEVERAL):
            rivals = [place for place, each in enumerate(keys) if each == key]
            exact = [place for place in rivals if fold(headings[place]) == key] or rivals
            if key == "name" and header.section == "party":
                # Beside Character, Name is as likely to be the player's.
                exact += [i for i in rivals if i not in exact and squash(headings[i]) in _CHARACTER]
            if exact[1:]:
                twins = listed(repr(headings[place]) for place in exact)
                self.faults.add(line, f"The columns {twins} all give {key}. Rename all but one.")
            keys = [None if each == key and i != exact[0] else each for i, each in enumerate(keys)]
        return keys

    def record(self, section: str, keys: list[str | None], line: list[tuple[int, str]]) -> Record:
        record: Record = {}
        for key, (number, cell) in zip(keys, line, strict=False):
            if key is None or not cell or (fold(cell) in _NOTHING and key not in ("name", *KINDS)):
                continue
            if fault := fault_in(HOLDS[section], key, cell):
                self.faults.add(number, fault)
            elif key in record:
                record[key].value = f"{record[key].value}\n{cell}"
            else:
                record[key] = Node(cell, number)
        name = next((record[key] for key in ("name", *KINDS) if key in record), None)
        if name is None:
            if record.keys() - {"trail"}:
                self.faults.add(line[0][0], "It has no name. Give it one, or empty the row.")
            return {}
        if self.is_footer(section, name, record, keys):
            self.remarks.append(f"Not read: {self.spot(name.line)}, {shorten(name.value)}.")
            return {}
        if (names := [key for key in ("name", *KINDS) if key in record])[1:]:
            self.faults.add(
                name.line,
                f"It fills the columns {listed(names)}, but a row is one step. Give each step "
                "its own row, and link them in a column named After.",
            )
            return {}
        for key, node in record.items():
            node.value = typed(HOLDS[section], key, node)
        return record

    def is_footer(self, section: str, name: Node, record: Record, keys: list[str | None]) -> bool:
        """A sum, or a remark that stands alone in a row of a wider sheet."""
        text = fold(str(name.value))
        wordy = section != "trails" and (": " in text or len(text.split()) > 5)
        remark = wordy or re.match(r"[#*] |//|(?:note|source)s?: ", text) is not None
        alone = len(record) == 1 and sum(map(bool, keys)) > 1
        a_sum = text.rstrip(":") in _SUMS and not record.keys() & {"kind", "after", "to"}
        return a_sum or (remark and alone)

    def trails(self, sheets: list[tuple[str, list[Record]]]) -> Node:
        """Steps by their Trail column, which runs on down empty cells, or else by their sheet."""
        trails: dict[str, tuple[Node, list[Record]]] = {}
        for sheet_name, records in sheets:
            name = Node(sheet_name if sheets[1:] else self.title, 0)
            for record in records:
                name = record.pop("trail", name)
                complete_step(record, self.faults)
                trails.setdefault(fold(str(name.value)), (name, []))[1].append(record)
        steps = [record for _, records in sheets for record in records]
        known = {fold(str(s[key].value)) for s in steps for key in ("name", *KINDS) if key in s}
        for node in (step[key] for step in steps for key in _LINKS if key in step):
            node.value = [Node(each, node.line) for each in step_names(str(node.value), known)]
        for _, records in trails.values():
            records[:] = _with_their_ends(records, known)
        return _list([{"name": name, "steps": _list(records)} for name, records in trails.values()])


def _beside_clue(heading: str) -> str | None:
    """What a column means in a list of clues: where each is found, or what it shows."""
    word = squash(heading)
    return "at" if word in PLACES else "shows" if word in _CONCLUSIONS else None


def _with_their_ends(records: list[Record], known: set[str]) -> Iterator[Record]:
    """A list of clues names the leads and reveals around them, which have no rows of their own."""

    def made(kind: str, names: Node | None) -> Iterator[Record]:
        for name in names.items() if names else ():
            if fold(str(name.value)) not in known:
                known.add(fold(str(name.value)))
                yield {kind: name} | ({"needs": Node("any", name.line)} if kind == "reveal" else {})

    of_clues = all("clue" in each for each in records) or any("at" in each for each in records)
    of_clues &= not any("after" in each for each in records)
    reveals = [each for record in records for each in made("reveal", record.get("shows"))]
    for record in records:
        if "at" in record:
            yield from made("lead", record["at"])
            record["after"] = record.pop("at")
        if shows := record.pop("shows", None):
            onward = record["to"].items() if "to" in record else []
            record["to"] = Node([*onward, *shows.items()], shows.line)
        yield record
        yield from made("lead", record.get("to") if of_clues else None)
    yield from reveals


def _list(records: list[Record]) -> Node:
    return Node([Node(each, next(iter(each.values())).line) for each in records], 0)


def _with_guess(heading: str, section: str) -> str:
    if not heading:
        return "one with no heading"
    guess = nearest(heading, keys_of(HOLDS[section]).values(), cutoff=0.8)
    fresh = guess and column_key(section, heading) is None
    return shorten(heading) + (f" (did you mean {guess!r}?)" if fresh else "")


def complete_step(record: Record, faults: Faults) -> None:
    """Give a step its kind, and join a TN column to its tests."""
    if (name := record.get("name")) and "kind" not in record:
        kind, name.value = split_mark(str(name.value))
        record["kind"] = Node(kind or "lead", name.line)
    if dc := record.pop("dc", None):
        dc.value = f"DC {dc.value}" if str(dc.value).isdigit() else dc.value
    if tn := record.pop("tn", dc):
        tests = record.setdefault("test", Node("", tn.line))
        for test in tests.items():
            if not re.search(r"\d", str(test.value)):
                test.value = f"{test.value} {tn.value}".strip()
        written = {n for test in tests.items() for n in re.findall(r"\d+", str(test.value))}
        if not written.issuperset(re.findall(r"\d+", str(tn.value))):
            faults.add(
                tn.line,
                f"Its TN is {shorten(tn.value)}, but its test has another. Keep one of the two.",
            )
