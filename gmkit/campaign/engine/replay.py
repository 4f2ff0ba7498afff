"""Which recorded entry a call repeats, so that no move is played twice.

Candidates are the entries made from code in this adventure, with the same move and arguments,
that this Campaign object has not yet matched or written. A call takes

1. one that its cell took before, since a cell that runs again gives its entries back; else
2. the oldest with its cell's id (any id, if either side has none), from the start of the game
   session last named; else
3. the one that directly follows the last entry matched or written.

Rule 2 looks past the end of the named session because a cell may be added above a later
session's heading. Its move belongs to the later session, and must still match on Run All.
"""

import re
import sys
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

from gmkit.campaign.engine.journal import Journal
from gmkit.campaign.engine.records import Record
from gmkit.names import Named, fold


class Origin(NamedTuple):
    """Outside a kernel, and in front ends that send no cell id, `cell` is None."""

    cell: str | None = None
    run: str | None = None
    click: bool = False


def origin() -> Origin:
    """Read the kernel's current request."""
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel and hasattr(kernel, "get_parent") else {}
    header, cell = request.get("header", {}), (request.get("metadata") or {}).get("cellId")
    click = header.get("msg_type", "").startswith("comm_")
    return Origin(str(cell) if cell else None, header.get("msg_id"), click)


_LEADING_NAME = re.compile(r"^[^:\n]+(?=:)", re.MULTILINE)
"""As in the target `Tern: Leaky seals`, or in a line of a player's reply."""
_THIS_RUN: dict[str | None, set[str]] = {}
"""The times of the entries taken in the latest run of a cell, by any Campaign object."""


class Matcher:
    """One Campaign object's memory of the entries that its calls have taken."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._titles: frozenset[str] = frozenset()
        self._renamed: dict[str, str] = {}
        self._indexed = 0
        self._keys: dict[int, Hashable] = {}
        self._free: dict[Hashable, list[int]] = defaultdict(list)
        self._by_cell: dict[str | None, list[int]] = defaultdict(list)
        self._foreign: dict[Hashable, list[Record]] = defaultdict(list)
        """What cells have done in other adventures."""
        self._follower: dict[int, int] = {}
        self._newest = 0
        self._taken: set[int] = set()
        self._owner: dict[int, str | None] = {}
        self._runs: dict[str, tuple[str | None, list[int]]] = {}
        self._rerun: set[str] = set()
        self._last: int | None = None
        self._session_start = 0

    def prepare(self, titles: Iterable[str], things: Iterable[Named], call: Origin) -> None:
        """Learn the adventure's present names, and take back the entries of a re-run cell."""
        names = frozenset(map(fold, titles))
        renamed = {fold(old): fold(thing.name) for thing in things for old in thing.was}
        if (names, renamed) != (self._titles, self._renamed):
            self._titles, self._renamed, self._indexed = names, renamed, 0
            for index in (self._keys, self._free, self._by_cell, self._foreign):
                index.clear()
        self._index()
        if call.cell and self._runs.setdefault(call.cell, (call.run, []))[0] != call.run:
            for number in self._runs[call.cell][1]:
                self._taken.discard(number)
                if number in self._keys:
                    insort(self._free[self._keys[number]], number)
            self._runs[call.cell] = (call.run, [])
            self._rerun.add(call.cell)

    def match(self, move: str, arguments: Mapping[str, Any], call: Origin) -> Record | None:
        """The entry that this call repeats, if there is one."""
        self._index()
        free = self._free.get(self._key(move, arguments), [])
        own = (n for n in (free if call.cell in self._rerun else ()) if self._owns(call, n))
        since = range(bisect_left(free, self._session_start), len(free))
        same_cell = (free[i] for i in since if self._fits(free[i], call))
        following = (n for n in [self._follower.get(self._last or -1)] if n in free)
        number = next(own, None) or next(same_cell, None) or next(following, None)
        return self._journal[number] if number else None

    def under_another_title(
        self, move: str, arguments: Mapping[str, Any], call: Origin
    ) -> Record | None:
        """The entry of this very call, if another title is all that keeps it from matching."""
        twins = self._foreign.get((call.cell, self._key(move, arguments)), ())
        start, fresh = self._session_start, _THIS_RUN.get(call.run, ())
        return next((each for each in twins if each.number >= start and each.at not in fresh), None)

    def take(self, record: Record, call: Origin) -> None:
        """Note that a call matched or wrote this entry."""
        self._index()
        self._last = number = record.number
        if call.cell:
            if call.run not in _THIS_RUN:
                _THIS_RUN.clear()
            _THIS_RUN.setdefault(call.run, set()).add(record.at)
        if number in self._keys and number not in self._taken:
            self._free[self._keys[number]].remove(number)
            self._taken.add(number)
            self._owner[number] = call.cell
            if call.cell:
                self._runs[call.cell][1].append(number)

    def name_session(self, start: int) -> None:
        self._session_start = start

    def left_behind(self, move: str, call: Origin) -> Record | None:
        """A standing move of this kind that the cell made before, and has not repeated."""
        numbers = self._by_cell[call.cell] if call.cell else []
        if len(numbers) <= len(self._runs.get(call.cell or "", (None, []))[1]):
            return None  # A loop that is making new moves need not search those it has made.
        for number in reversed(numbers):
            record = self._journal.standing.get(number)
            recent = number >= self._session_start or number in self._owner
            if record and record.move == move and recent and number not in self._taken:
                return record
        return None

    def _owns(self, call: Origin, number: int) -> bool:
        return self._owner.get(number) == call.cell

    def _fits(self, number: int, call: Origin) -> bool:
        return call.cell is None or self._journal[number].cell in (None, call.cell)

    def _index(self) -> None:
        records = self._journal.records
        self._newest = self._newest if self._indexed else 0
        for record in (each for each in records[self._indexed :] if each.replayable):
            self._follower[self._newest], self._newest = record.number, record.number
            if fold(record.adventure) in self._titles:
                key = self._keys[record.number] = self._key(record.move, record.arguments)
                self._by_cell[record.cell].append(record.number)
                if record.number not in self._taken:
                    self._free[key].append(record.number)
            elif record.cell:
                self._foreign[record.cell, self._key(record.move, record.arguments)].append(record)
        self._indexed = len(records)

    def _key(self, move: str, arguments: Mapping[str, Any]) -> Hashable:
        return move, frozenset((key, self._essence(each)) for key, each in arguments.items())

    def _essence(self, value: Any) -> Hashable:
        """An argument with things as their names, and names as they are now, case-folded."""
        if isinstance(value, str):
            if (key := fold(value)) in self._renamed:
                return self._renamed[key]
            return fold(_LEADING_NAME.sub(lambda name: str(self._essence(name[0])), value))
        if isinstance(value, list):
            return self._essence(value[0]) if len(value) == 1 else tuple(map(self._essence, value))
        if isinstance(value, dict):
            if isinstance(value.get("name"), str):
                return self._essence(value["name"])
            return frozenset((self._essence(k), self._essence(v)) for k, v in value.items())
        return value  # type: ignore[no-any-return]
