"""The journal panel: every entry, newest first, with undo."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from gmkit.campaign.campaign import Campaign
from gmkit.campaign.engine.journal import Journal
from gmkit.campaign.engine.records import Record
from gmkit.campaign.engine.state import CAMPAIGN
from gmkit.cards import Card, Table
from gmkit.errors import GmkitError
from gmkit.names import counted, fold
from gmkit.widgets.toolkit.panel import Panel
from gmkit.widgets.toolkit.parts import (
    Piece,
    badge,
    button,
    columns,
    empty,
    folded,
    row,
    section,
    table,
    words,
)

PAGE = 10


class JournalPanel(Panel[Campaign]):
    """Only one page is ever drawn, so a long journal costs no more than a short one."""

    title = "Journal"

    def __init__(self, game: Campaign) -> None:
        super().__init__(game)
        self._sought = ("", False)
        self._page = 0
        self._chosen = (0, 0)
        """The entry whose card shows, and how long the journal was when it was chosen."""

    def draw(self) -> Piece:
        journal = self.game._view().journal
        search = self.form.text("Search", hint="Words, or an entry: #12")
        everything = self.form.check("Show what was undone")
        if (sought := (search.value, everything.value)) != self._sought:
            self._sought, self._page = sought, 0
        found = list(islice(_matching(journal, *sought), (self._page + 1) * PAGE + 1))
        self._page = min(self._page, max(0, len(found) - 1) // PAGE)
        page = found[self._page * PAGE :][:PAGE]
        number, length = self._chosen
        shown = number if length == len(journal.records) else 0
        shown = shown or (page[0].number if page else 0)
        nothing = "No entry matches." if journal.standing else "No move stands yet."
        return columns(
            [
                section("", row(search, everything)),
                self._list(journal, page, shown) if page else empty(nothing),
                self._pager(journal, older=len(found) > (self._page + 1) * PAGE),
            ],
            [self._notes(), self._sessions(), self.game._entry(shown) if shown else None],
        )

    def still(self) -> Piece:
        latest = islice(_matching(self.game._view().journal, "", False), PAGE)
        rows = tuple((f"#{record.number}", _brief(record)) for record in latest)
        return Card("Journal", (Table(("Entry", "Latest moves"), rows),))

    def _list(self, journal: Journal, page: list[Record], shown: int) -> Piece:
        def line(record: Record) -> list[Piece]:
            number = record.number
            undo = button("Undo", partial(self.game.undo, number), name=f"Undo entry {number}")
            mark = badge("Undone", "warning") if number in journal.undone_by else None
            return [
                f"#{number}",
                button(_brief(record), partial(self._choose, number), "link"),
                undo if number in journal.standing else mark,
            ]

        current = next((i for i, record in enumerate(page) if record.number == shown), None)
        return table(["Entry", "Move", ""], map(line, page), current=current)

    def _pager(self, journal: Journal, older: bool) -> Piece:
        turning = (older or self._page > 0) and [
            button("Newer", partial(self._turn, -1), disabled=self._page == 0),
            button("Older", partial(self._turn, 1), disabled=not older),
        ]
        return row(turning, words(f"{counted(len(journal.standing), 'move')} in all", "quiet"))

    def _notes(self) -> Piece:
        text = self.form.text("Note", hint="What happened", once=True)
        public = self.form.check("Players may read it", once=True)

        def write() -> object:
            return self.game.note(text.value, public=public.value)

        return section("Write a note", row(text, public, button("Write", write, "primary")))

    def _sessions(self) -> Piece:
        play = self.game._view()
        now = str(play.get(CAMPAIGN, "session", "0"))
        name = self.form.text("Session", str(int(now) + 1) if now.isdecimal() else "", once=True)

        def begin() -> None:
            if self.game._view().get(play.scoped("session", name.value), "begun"):
                raise GmkitError(f"Session {name.value!r} has begun already. Give a new name.")
            self.game.session(name.value)

        return folded("Begin a game session", row(name, button("Begin", begin, "primary")))

    def _choose(self, number: int) -> None:
        self._chosen = (number, len(self.game._journal.records))

    def _turn(self, pages: int) -> None:
        self._page = max(0, self._page + pages)


def _matching(journal: Journal, search: str, everything: bool) -> Iterator[Record]:
    """Newest first, those that have all the words. `#12` starts the list at that entry."""
    terms, top = fold(search).split(), len(journal.records)
    if terms and terms[0].startswith("#") and terms[0][1:].isdecimal():
        top = min(top, int(terms.pop(0)[1:20]))
    records = islice(reversed(journal.records), len(journal.records) - top, None)
    found: Iterator[Record] = (
        record for record in records if everything or record.number in journal.standing
    )
    for term in terms[:20]:
        found = _having(term, found)
    return found


def _having(term: str, records: Iterator[Record]) -> Iterator[Record]:
    for record in records:
        if term in fold(record.summary) or term in fold(record.arguments.get("note", "")):
            yield record


def _brief(record: Record) -> str:
    return record.summary if len(record.summary) <= 80 else record.summary[:79] + "…"
