"""The journal panel: every entry, newest first, with undo."""

from functools import partial
from itertools import islice

from gmkit.campaign.campaign import Campaign
from gmkit.campaign.engine.entries import Entry
from gmkit.campaign.engine.search import matching, moves_standing
from gmkit.campaign.engine.sessions import begun_as, current_session
from gmkit.cards import Card, Table
from gmkit.errors import GmkitError
from gmkit.names import counted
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
        moves = moves_standing(self.game)
        search = self.form.text("Search", hint="Words, or an entry: #12")
        everything = self.form.check("Show what was undone")
        if (sought := (search.value, everything.value)) != self._sought:
            self._sought, self._page = sought, 0
        found = list(islice(matching(self.game, *sought), (self._page + 1) * PAGE + 1))
        self._page = min(self._page, max(0, len(found) - 1) // PAGE)
        page = found[self._page * PAGE :][:PAGE]
        number, length = self._chosen
        shown = number if length == self.game._length else 0
        shown = shown or (page[0].number if page else 0)
        nothing = "No entry matches." if moves else "No move stands yet."
        return columns(
            [
                section("", row(search, everything)),
                self._list(page, shown) if page else empty(nothing),
                self._pager(moves, older=len(found) > (self._page + 1) * PAGE),
            ],
            [self._notes(), self._sessions(), self.game._entry(shown) if shown else None],
        )

    def still(self) -> Piece:
        latest = islice(matching(self.game), PAGE)
        rows = tuple((f"#{entry.number}", _brief(entry)) for entry in latest)
        return Card("Journal", (Table(("Entry", "Latest moves"), rows),))

    def _list(self, page: list[Entry], shown: int) -> Piece:
        def line(entry: Entry) -> list[Piece]:
            number = entry.number
            undo = button("Undo", partial(self.game.undo, number), name=f"Undo entry {number}")
            mark = badge("Undone", "warning") if entry.undone else None
            return [
                f"#{number}",
                button(_brief(entry), partial(self._choose, number), "link"),
                undo if entry._stands else mark,
            ]

        current = next((i for i, entry in enumerate(page) if entry.number == shown), None)
        return table(["Entry", "Move", ""], map(line, page), current=current)

    def _pager(self, moves: int, older: bool) -> Piece:
        turning = (older or self._page > 0) and [
            button("Newer", partial(self._turn, -1), disabled=self._page == 0),
            button("Older", partial(self._turn, 1), disabled=not older),
        ]
        return row(turning, words(f"{counted(moves, 'move')} in all", "quiet"))

    def _notes(self) -> Piece:
        text = self.form.text("Note", hint="What happened", once=True)
        public = self.form.check("Players may read it", once=True)

        def write() -> object:
            return self.game.note(text.value, public=public.value)

        return section("Write a note", row(text, public, button("Write", write, "primary")))

    def _sessions(self) -> Piece:
        now = current_session(self.game._view()) or "0"
        name = self.form.text("Session", str(int(now) + 1) if now.isdecimal() else "", once=True)

        def begin() -> None:
            if begun_as(self.game._view(), name.value):
                raise GmkitError(f"Session {name.value!r} has begun already. Give a new name.")
            self.game.session(name.value)

        return folded("Begin a game session", row(name, button("Begin", begin, "primary")))

    def _choose(self, number: int) -> None:
        self._chosen = (number, self.game._length)

    def _turn(self, pages: int) -> None:
        self._page = max(0, self._page + pages)


def _brief(entry: Entry) -> str:
    return entry._summary if len(entry._summary) <= 80 else entry._summary[:79] + "…"
