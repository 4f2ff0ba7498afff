"""The tables of a page, each read as a sheet."""

from gmkit.errors import GmkitError
from gmkit.expanse.abilities import ABILITIES
from gmkit.files.labels import FOES
from gmkit.files.notes.blocks import Block, shown
from gmkit.files.notes.draft import SECTION_OF, Draft
from gmkit.files.notes.lists import LOOKS_LIKE_CLUES
from gmkit.files.notes.note import Note
from gmkit.files.outline import Node, Record
from gmkit.files.sheets.columns import column_key, sections_for
from gmkit.files.sheets.grids import Grid, filled_rows
from gmkit.files.sheets.read import read_table
from gmkit.markup import LINK, last_part, link_of
from gmkit.names import fold, squash
from gmkit.trails.steps import KINDS

_KIND_OF = {section: kind for kind, section in SECTION_OF.items()}
_ABILITIES = {each.lower() for each in ABILITIES}


def read_tables(note: Note, draft: Draft, only: str | None = None) -> None:
    """Add the tables of steps and of people to a draft, and name any other that looks like one."""
    links: list[tuple[str, str, Node]] = []
    for table in (each for each in note.blocks if each.kind == "table"):
        header = [shown(each) for each in table.rows[0][1]]
        topic = table.under[-1].topic if table.under else ""
        section = _section(header, topic, table)
        if only not in (None, section):
            continue
        if section is None:
            if any(LOOKS_LIKE_CLUES.search(fold(each)) for each in (topic, *header)):
                what = "Tables that look like clues were not read. Give each a row under Clue"
                draft.faults.remarks.add(what, f"line {note.line(table)}")
            continue
        try:
            sections = read_table(_grid(table, header, section, draft), "", draft.faults)
        except GmkitError as error:
            draft.faults.pass_over(note.line(table), error)
            continue
        for trail in sections.pop("trails", Node(None, 0)).items():
            keys = _keys(trail)
            for record in keys["steps"].items():
                links += _add_step(_keys(record), str(keys["name"].value), draft)
        for key, records in sections.items():
            for record in records.items():
                _add_other(_KIND_OF[key], _keys(record), draft)
    for name, key, other in links:
        if draft.named("trails", str(other.value)) is None:
            draft.faults.remarks.add("Leads were made for names that have no row", str(other.value))
        step, far = (draft.step("lead", each, other.line) for each in (name, str(other.value)))
        draft.arrow(*((far, step) if key == "after" else (step, far)))


def _section(header: list[str], topic: str, table: Block) -> str | None:
    """What a table holds, if its columns or the heading above it say so."""
    keys = [column_key("trails", each) for each in header]
    if not {*keys}.isdisjoint(KINDS):
        return "trails"
    if "kind" in keys:
        # Many a table of treasure or weapons has a Type.
        kinds = (fold(shown(cells[keys.index("kind")])) for _, cells in table.rows[1:])
        if any(each in KINDS for each in kinds):
            return "trails"
    named = sections_for(topic)
    if named[0] != "party" and any(column_key(named[0], each) == "name" for each in header):
        return named[0]
    side = [shown(cells[0]) for _, cells in table.rows]
    for headings in (header, side):
        keys = [column_key("party", each) for each in headings]
        foes = any(word in FOES for word in (*topic.split(), *map(squash, headings)))
        if _ABILITIES & {*keys} and ("name" in keys or foes):
            return "npcs" if foes else "party"
    return None


def _grid(table: Block, header: list[str], section: str, draft: Draft) -> Grid:
    keys = [column_key(section, each) for each in header]
    rows = [
        (line + 1, [_cell(each, key) for each, key in zip(cells, keys, strict=True)])
        for line, cells in table.rows[1:]
    ]
    if {"clue", "reveal"} <= {*keys} and "after" not in keys:
        clue, reveal = keys.index("clue"), keys.index("reveal")
        if all(cells[clue] for _, cells in rows if any(cells)):
            header = [*header[:reveal], "Revelation", *header[reveal + 1 :]]
    rows.insert(0, (table.rows[0][0] + 1, header))
    return Grid(section, list(filled_rows(rows, draft.faults.source)))


def _cell(markdown: str, key: str | None) -> str:
    """Prose stays Markdown. A link that stands for another step is that step's name."""
    if key in ("text", "notes"):
        return markdown.replace("<br>", "\n")
    if key not in ("name", *KINDS):
        markdown = LINK.sub(lambda m: last_part(link_of(m).target), markdown)
    return shown(markdown)


def _keys(node: Node) -> Record:
    assert isinstance(node.value, dict)
    return node.value


def _add_step(record: Record, trail: str, draft: Draft) -> list[tuple[str, str, Node]]:
    """Add a row, and give its links, which may name the rows of a later table."""
    kind = next((each for each in KINDS if each in record), None)
    name = record.pop(kind or "name")
    stated = fold(str(record.pop("kind").value)) if "kind" in record else kind
    if (kind := kind or stated) not in KINDS:
        why = f"{stated!r} is no kind of step. Write lead, clue or reveal."
        draft.faults.pass_over(name.line, why)
        return []
    step = draft.step(str(kind), " ".join(str(name.value).split()), name.line)
    step.trail = step.trail or trail or None
    links: list[tuple[str, str, Node]] = [
        (str(name.value), key, each)
        for key in ("after", "to")
        if key in record
        for each in record.pop(key).items()
    ]
    step.keys = record | step.keys
    return links


def _add_other(kind: str, record: Record, draft: Draft) -> None:
    name = record.pop("name")
    tidy = " ".join(str(name.value).split())
    thing = draft.named(SECTION_OF[kind], tidy) or draft.add(kind, tidy, name.line)
    thing.keys = record | thing.keys
