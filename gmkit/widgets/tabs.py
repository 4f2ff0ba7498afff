"""Which panels there are, in the order of their tabs."""

from collections.abc import Sequence
from typing import Any

from gmkit.campaign.campaign import Campaign
from gmkit.errors import GmkitError
from gmkit.names import fold, listed
from gmkit.widgets.live import Window
from gmkit.widgets.panel import Panel
from gmkit.widgets.screen import Screen

# The order: Board, Dice, Hazards, NPCs, Party, Interlude, Turns, Journal, Editor.
IN_PLAY: list[type[Panel[Any]]] = [
]  # fmt: skip
WITHOUT_A_CAMPAIGN: list[type[Panel[Any]]] = [
]  # fmt: skip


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
