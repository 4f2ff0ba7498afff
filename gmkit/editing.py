"""Edits to an adventure's trails. Each is checked as a whole, and can be taken back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from gmkit.adventure import Adventure
from gmkit.errors import GmkitError
from gmkit.images import embed
from gmkit.names import check_unique, fold
from gmkit.trails.steps import Step, formerly, relinked
from gmkit.trails.trail import Trail


class _Version(NamedTuple):
    trail: Trail
    name: str
    steps: tuple[Step, ...]


class _Edit(NamedTuple):
    what: str
    before: list[_Version]
    after: list[_Version]


class Draft:
    """The adventure itself is changed, so a campaign sees each edit at once.

    `has_history` tells whether play has touched a step under that very name.
    """

    def __init__(self, adventure: Adventure, has_history: Callable[[str], bool]) -> None:
        self.adventure, self._has_history = adventure, has_history
        self._edits: list[_Edit] = []

    @property
    def last_edit(self) -> str | None:
        """What `undo` would take back. An edit made in a cell since then is never lost to it."""
        is_latest = self._edits and self._edits[-1].after == self._versions()
        return self._edits[-1].what if is_latest else None

    def add(self, trail: Trail, step: Step) -> None:
        with self._edit(f"adding {step.name}"):
            self._check_free(step.name)
            self._check_picture(step)
            trail._put(step)

    def change(self, name: str, /, **keys: Any) -> Step:
        """Give a step new keys. Under a new name it keeps its arrows and its history."""
        trail, old = self.adventure._locate(name)
        with self._edit(f"changing {old.name}"):
            self._check_free(str(keys.get("name", old.name)), but=old)
            self._check_picture(new := trail.change(old, **keys))
            if new.name != old.name:
                trail._reset(
                    each if each is new else relinked(each, old, new.name) for each in trail.steps
                )
        return new

    def remove(self, name: str) -> None:
        with self._edit(f"deleting {name}"):
            self.adventure._locate(name)[0].remove(name)

    def link(self, source: str, target: str) -> None:
        trail, step = self.adventure._locate(target)
        wiring, source = trail._wiring, trail[source].name
        if source in wiring.sources[step.name] and step.name not in wiring.implied:
            raise GmkitError(f"{source!r} leads to {step.name!r} already.")
        with self._edit(f"linking {source} to {step.name}"):
            trail._put(step.replace(after=(*step.after, source)))

    def unlink(self, source: str, target: str) -> None:
        trail, head = self.adventure._locate(target)
        tail = trail[source]
        with self._edit(f"unlinking {tail.name} from {head.name}"):
            if tail.name in trail._wiring.sources[head.name]:
                # A reveal that followed every clue now names those that it still follows.
                implied = head.name in trail._wiring.implied
                after = trail._wiring.sources[head.name] if implied else head.after
                trail._put(head.replace(after=[n for n in after if trail[n] is not tail]))
                trail._put(tail.replace(to=[n for n in tail.to if trail[n].name != head.name]))
            else:
                trail._put(tail.replace(same_as=None))

    def name_trail(self, trail: Trail | None, name: str) -> str:
        """Rename a trail, or with None start another. Returns the name as it is kept."""
        named = Trail(name)
        with self._edit(f"naming the trail {named.name}"):
            if trail is None:
                self.adventure.trails = [*self.adventure.trails, named]
            else:
                trail.name = named.name
                check_unique("trail", self.adventure.trails)
        return named.name

    def undo(self) -> None:
        if self.last_edit is None:
            raise GmkitError("There is no edit to take back.")
        renamed = {
            fold(old): step.name
            for trail in self.adventure.trails
            for step in trail.steps
            for old in step.was
            if self._has_history(step.name)
        }
        self._restore(self._edits.pop().before)
        for trail in self.adventure.trails:
            # What was played under the name now taken back must still belong to its step.
            played = [step for step in trail.steps if fold(step.name) in renamed]
            for step in played:
                trail._put(formerly(step, renamed[fold(step.name)]))
        if self._edits:
            self._edits[-1] = self._edits[-1]._replace(after=self._versions())

    @contextmanager
    def _edit(self, what: str) -> Iterator[None]:
        before, earlier = self._versions(), self._edits if self.last_edit else []
        try:
            yield
            self.adventure._check_steps()
            for trail in self.adventure.trails:
                _ = trail._wiring
        except GmkitError:
            self._restore(before)
            raise
        self._edits = [*earlier, _Edit(what, before, self._versions())]

    def _check_free(self, name: str, but: Step | None = None) -> None:
        for trail in self.adventure.trails:
            if (taken := trail._find(name)) and taken is not but:
                once = "" if fold(taken.name) == fold(name) else f", which was once {name!r}"
                raise GmkitError(f"There is a step {taken.name!r}{once}. Choose another name.")

    def _check_picture(self, step: Step) -> None:
        if step.image:
            embed(step.image, self.adventure._setting.folder)

    def _versions(self) -> list[_Version]:
        return [_Version(each, each.name, each.steps) for each in self.adventure.trails]

    def _restore(self, versions: list[_Version]) -> None:
        for trail, name, steps in versions:
            trail.name = name
            trail._reset(steps)
        self.adventure.trails = [version.trail for version in versions]
