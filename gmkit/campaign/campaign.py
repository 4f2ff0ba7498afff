"""A campaign: an adventure in play."""

from collections.abc import Container, Sequence
from pathlib import Path

from gmkit.adventure import Adventure
from gmkit.campaign import holdings, people, progress
from gmkit.campaign.bookkeeping import Bookkeeping
from gmkit.campaign.cast import Cast
from gmkit.campaign.encounters import Encounters
from gmkit.campaign.frames import Frames
from gmkit.campaign.interludes import Interludes
from gmkit.campaign.investigation import Investigations
from gmkit.campaign.outlook import Outlook
from gmkit.campaign.play import Play
from gmkit.campaign.scenes import Scenes
from gmkit.campaign.state import CAMPAIGN
from gmkit.campaign.views import Views
from gmkit.cards import Card, Part, Table, Text, meter
from gmkit.errors import warn
from gmkit.expanse.characters import Party
from gmkit.expanse.conditions import in_effect
from gmkit.model import Name, checked
from gmkit.names import Roster, check_unique, counted, fold, listed
from gmkit.shown import Shown


class Campaign(
    Views, Investigations, Scenes, Interludes, Encounters, Cast, Bookkeeping, Outlook, Frames
):
    """An adventure in play, with a journal of every move in one file.

    With no `path` it is a rehearsal, kept in memory. `party` replaces the adventure's own, and
    `seed` makes the dice repeatable. A move that the journal already has is replayed, not played
    again, unless `replay=False`.

    >>> import gmkit as gm
    >>> trail = gm.Trail("The hauler")
    >>> _ = trail.lead("Dock 9", test="Perception TN 11")
    >>> game = Campaign(gm.Adventure("One night", party=gm.Character("Ada"), trails=trail))
    >>> game.investigate("dock 9", dice=[4, 3, 4])
    #1 Ada found Dock 9
    """

    @checked
    def __init__(
        self,
        adventure: Adventure,
        path: Path | None = None,
        *,
        party: Party | None = None,
        seed: int | str | None = None,
        replay: bool = True,
    ) -> None:
        check_unique("character", party or ())
        adventure._check_steps()
        own = None if party is None else Roster("character", party)
        super().__init__(adventure, path, own, seed, replay)
        self._warn_of_changes(self._play())

    @checked
    def handout(self, path: str | Path, *, player: Name | None = None) -> Shown:
        """Write one offline page of what the players have found, or one `player`'s own copy.

        >>> import gmkit as gm, pathlib, tempfile
        >>> game = Campaign(gm.Adventure("One night"))
        >>> _ = game.note("They bribed the clerk.", public=True)
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     game.handout(pathlib.Path(folder, "players.html"))
        Handout('players.html' for the players: 0 finds, 0 people and 1 note)
        """
        from gmkit.files.handout import write_handout

        self._follow_edits()
        return write_handout(self, Path(path), player)

    def __repr__(self) -> str:
        moves = counted(len(self._view().journal.standing), "move")
        return f"Campaign({self.adventure.title!r}: {moves}, {self._home()})"

    def _home(self) -> str:
        file = self._journal.file
        return f"saved in {file.path.name}" if file else "a rehearsal, not saved"

    def _card(self) -> Card:
        play = self._view()
        parts: list[Part] = []
        for trail in self.adventure.trails:
            found = sum(progress.is_found(play, step) for step in trail.steps)
            parts.append(meter(trail.name, found, len(trail.steps)))
        if party := people.active_party(play):
            rows = tuple(
                (
                    who.name,
                    f"{people.fortune_left(play, who)} of {who.fortune}",
                    ", ".join(in_effect(people.conditions_of(play, who))),
                )
                for who in party
            )
            parts.append(Table(("Character", "Fortune", "Conditions"), rows))
        if gone := [name for names in _strays(play).values() for name in names]:
            parts.append(Text(listed(gone, most=30), "quiet", "Kept, but not in this adventure"))
        parts.append(
            Text(f"{counted(len(play.journal.standing), 'move')}, {self._home()}.", "quiet")
        )
        session = play.get(CAMPAIGN, "session")
        verdict = f"Session {session}" if session else ""
        return Card(self.adventure.title, tuple(parts), kicker="Campaign", verdict=verdict)

    def _warn_of_changes(self, play: Play) -> None:
        titles = {fold(record.adventure): record.adventure for record in play.journal.records}
        if titles and titles.keys().isdisjoint(map(fold, play.titles)):
            last = play.journal.records[-1].adventure
            warn(
                f"{self.adventure.title!r} is new to this campaign, so it starts as a sequel: "
                f"people carry on, and its steps are unfound. If it is {last!r} under a new "
                f"title, give it was={last!r} to keep its progress."
            )
        if gone := _strays(play)["step"]:
            warn(
                f"The journal has history about {listed(map(repr, gone), most=5)}, which the "
                "adventure no longer has. It is kept. If a step was renamed, list its old name "
                "in `was` to carry its history over."
            )


def _strays(play: Play) -> dict[str, list[str]]:
    """By kind, the names that have history but are no longer in the adventure."""
    adventure = play.adventure
    homes: dict[str, Sequence[Container[object]]] = {
        "step": adventure.trails,
        "character": [play.party],
        "npc": [adventure.npcs],
        "asset": [holdings.assets_of(play)],
        "creature": [adventure.creatures],
    }
    return {
        kind: [
            who.names[0]
            for who in play.subjects(kind)
            if (not who.scopes[0] or play.in_this_adventure(who))
            and not any(who.names[0] in home for home in places)
        ]
        for kind, places in homes.items()
    }
