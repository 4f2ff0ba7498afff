"""Which panels there are, in the order of their tabs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gmkit.adventure import Adventure
from gmkit.campaign.campaign import Campaign
from gmkit.campaign.engine.replay import origin
from gmkit.errors import GmkitError
from gmkit.expanse.characters import Character
from gmkit.files.adventure_file.save import as_yaml
from gmkit.files.loading import load
from gmkit.names import fold, listed
from gmkit.widgets.aimten.tracker import Tracker
from gmkit.widgets.expanse.dice import Dice
from gmkit.widgets.expanse.hazards import Hazards
from gmkit.widgets.expanse.interlude import Planner
from gmkit.widgets.expanse.npcs import NPCs
from gmkit.widgets.expanse.party import Party
from gmkit.widgets.journal import JournalPanel
from gmkit.widgets.player_view import PlayerView
from gmkit.widgets.toolkit.live import Window
from gmkit.widgets.toolkit.panel import Panel
from gmkit.widgets.toolkit.screen import Screen
from gmkit.widgets.trail.board import Board
from gmkit.widgets.trail.editor import Editor

# The order: Board, Dice, Hazards, NPCs, Party, Interlude, Turns, Journal, Editor.
IN_PLAY: list[type[Panel[Any]]] = [
    Board,
    Dice,
    Hazards,
    NPCs,
    Party,
    Planner,
    Tracker,
    JournalPanel,
    Editor,
]  # fmt: skip
WITHOUT_A_CAMPAIGN: list[type[Panel[Any]]] = [
    Dice,
    Hazards,
    NPCs,
]  # fmt: skip

_OPENED: dict[tuple[str, Path | None], tuple[str, Adventure]] = {}
"""By cell and file: the text that an editor began with, and the adventure that it has made."""


def open_screen(game: Campaign | None, names: Sequence[str]) -> Window:
    """The panels with these names, or with no names all that are of use."""
    offered = {fold(kind.title): kind for kind in (IN_PLAY if game else WITHOUT_A_CAMPAIGN)}
    for name in names:
        if fold(name) not in offered:
            where = "" if game else " without a campaign"
            choices = listed(map(repr, offered), "or")
            raise GmkitError(f"There is no panel named {name!r}{where}. Choose {choices}.")
    kinds = [offered[key] for key in dict.fromkeys(map(fold, names))] or offered.values()
    return Window(Screen([kind(game) for kind in kinds], every_tab=bool(names)))


def open_player_view(game: Campaign, player: str | None) -> Window:
    return Window(Screen([PlayerView(game, player)]))


def open_editor(source: Adventure | Path | None, party: Sequence[Character] | None) -> Window:
    adventure = source if isinstance(source, Adventure) else _resumed(source)
    return Window(Screen([Editor(None, adventure, party)]))


def _resumed(path: Path | None) -> Adventure:
    """A cell that runs again gets its unsaved work back, unless its file has changed."""
    fresh = load(path) if path else Adventure("Untitled")
    if (cell := origin().cell) is None:
        return fresh
    text = as_yaml(fresh)
    first, kept = _OPENED.get((cell, path), (text, fresh))
    if text != (kept._source_text if fresh._source and kept._source == fresh._source else first):
        first, kept = text, fresh
    _OPENED[cell, path] = first, kept
    return kept
