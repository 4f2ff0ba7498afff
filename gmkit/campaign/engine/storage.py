"""The campaign file: a SQLite table of entries that only ever grows, and one of editions.

There is no WAL, so that the one file can be copied at rest, and there is a connection for each
transaction, since a widget's callback may run on another thread.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from gmkit.campaign.engine.records import Edition, Record
from gmkit.errors import GmkitError

FORMAT = 1
_APPLICATION = int.from_bytes(b"GMKT")
_WAIT_SECONDS = 20
_RECORD, _EDITION = TypeAdapter(Record), TypeAdapter(Edition)
# SQLite checks its own structure, but would not notice a changed byte inside an entry.
_TABLES = (
    "entries (number INTEGER PRIMARY KEY, entry TEXT, crc32 INTEGER)",
    "editions (number INTEGER PRIMARY KEY, title TEXT UNIQUE, edition TEXT, crc32 INTEGER)",
)

_DAMAGED = "is damaged. It has been left as it is: open a backup, or start a new campaign file"
_TROUBLES = {
    "SQLITE_NOTADB": "is not a gmkit campaign. Give the campaign a file of its own, "
    "with a name that ends in .gmkit",
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_ERROR": _DAMAGED,
    "SQLITE_READONLY": "is read-only, so nothing was recorded. Make the file and its folder "
    "writable, or play on a copy",
    "SQLITE_FULL": "has no room to grow, so nothing was recorded. Free some disk space",
    "SQLITE_IOERR": "could not be read or written, so nothing was recorded. "
    "Check that its disk is connected and not full",
    "SQLITE_BUSY": "is locked by another program, so nothing was recorded. Close that program",
    "SQLITE_CANTOPEN": "cannot be opened. Check that it has not been moved, "
    "and that its folder exists and is writable",
}


T = TypeVar("T")


def _packed(row: Record | Edition) -> tuple[str, int]:
    text = json.dumps(row._asdict(), separators=(",", ":"))
    return text, zlib.crc32(text.encode())


class CampaignFile:
    """Opens the file, or creates it."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self._name = str(path)
        with self._transaction("BEGIN", mode="rwc") as db:
            fresh = self._check(db)
        if fresh:
            with self.writing() as db:
                if self._check(db):  # Another kernel may have been quicker.
                    for table in _TABLES:
                        db.execute(f"CREATE TABLE {table}")
                    db.execute(f"PRAGMA application_id = {_APPLICATION}")
                    db.execute(f"PRAGMA user_version = {FORMAT}")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN") as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that holds off every other writer, and is on disk once it ends."""
        with self._transaction("BEGIN IMMEDIATE") as db:
            yield db

    def after(self, db: sqlite3.Connection, last: Record | None) -> list[Record]:
        """The entries that follow the last one already read."""
        start = last.number if last else 1
        query = "SELECT entry, crc32 FROM entries WHERE number >= ? ORDER BY number"
        records = [self._unpacked(_RECORD, *row) for row in db.execute(query, (start,))]
        if last and (not records or records[0].at != last.at):
            raise self._refusal(
                "was replaced by another file while it was open. Run the cell that opens it again"
            )
        if [record.number for record in records] != list(range(start, start + len(records))):
            raise self._refusal(_DAMAGED)
        return records[1:] if last else records

    def append(self, db: sqlite3.Connection, record: Record) -> None:
        db.execute("INSERT INTO entries VALUES (?, ?, ?)", (record.number, *_packed(record)))

    def editions(self) -> list[Edition]:
        """The last edition under each title, oldest first."""
        with self.reading() as db:
            rows = db.execute("SELECT edition, crc32 FROM editions ORDER BY number")
            return [self._unpacked(_EDITION, *row) for row in rows]

    def keep_edition(self, title: str, edition: Edition) -> None:
        with self.writing() as db:
            db.execute("REPLACE INTO editions VALUES (NULL, ?, ?, ?)", (title, *_packed(edition)))

    def _unpacked(self, shape: TypeAdapter[T], text: object, crc32: object) -> T:
        with suppress(ValidationError):
            if isinstance(text, bytes) and zlib.crc32(text) == crc32:
                return shape.validate_json(text)
        raise self._refusal(_DAMAGED)

    def _check(self, db: sqlite3.Connection) -> bool:
        """Refuse what is not a sound campaign. True if the file is still empty."""
        application, version, tables, health = (
            db.execute(query).fetchone()[0]
            for query in (
                "PRAGMA application_id",
                "PRAGMA user_version",
                "SELECT count(*) FROM sqlite_master",
                "PRAGMA quick_check",
            )
        )
        # SQLite takes a file of one byte for an empty one.
        if not (application or tables or self.path.stat().st_size == 1):
            return True
        if application != _APPLICATION:
            raise self._refusal(_TROUBLES["SQLITE_NOTADB"])
        if version > FORMAT:
            raise self._refusal(
                f"has format {version}, and this gmkit reads up to format {FORMAT}. Upgrade gmkit"
            )
        if health != b"ok":
            raise self._refusal(_DAMAGED)
        return False

    @contextmanager
    def _transaction(self, begin: str, mode: str = "rw") -> Iterator[sqlite3.Connection]:
        uri = f"{self.path.as_uri()}?mode={mode}"
        try:
            with closing(sqlite3.connect(uri, uri=True, timeout=_WAIT_SECONDS)) as db, db:
                db.text_factory = bytes
                db.execute(begin)
                yield db
        except sqlite3.Error as error:
            family = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            raise self._refusal(_TROUBLES.get(family, f"cannot be used: {error}")) from None

    def _refusal(self, trouble: str) -> GmkitError:
        return GmkitError(f"The campaign file {self._name!r} {trouble}.")
