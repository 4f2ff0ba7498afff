"""A campaign's widgets. They are imported on first use, since the widget packages load slowly."""

from typing import TYPE_CHECKING, cast

from gmkit.campaign.entries import Entry
from gmkit.campaign.table import Table
from gmkit.model import Name, checked

if TYPE_CHECKING:
    from gmkit.campaign.campaign import Campaign


class Views(Table):
    def screen(self, *panels: str) -> object:
        """The GM screen: a tab for each panel that the adventure has a use for, or those named.

        The panels are board, dice, hazards, npcs, party, interlude, turns, journal and editor.

        >>> import gmkit as gm
        >>> gm.Campaign(gm.Adventure("One night")).screen("board", "editor")
        Screen(Board, Editor)
        """
        from gmkit.widgets.tabs import open_screen

        return open_screen(cast("Campaign", self), panels)

    def board(self) -> object:
        """The trail board alone: click a step to read it, roll for it, grant it or rule it out.

        >>> import gmkit as gm
        >>> gm.Campaign(gm.Adventure("One night")).board()
        Screen(Board)
        """
        return self.screen("board")

    @checked
    def player_view(self, *, player: Name | None = None) -> object:
        """The handout, live, for a second screen: what all know, or what one `player` does.

        >>> import gmkit as gm
        >>> gm.Campaign(gm.Adventure("One night")).player_view()
        Screen(Player view)
        """
        from gmkit.widgets.tabs import open_player_view

        return open_player_view(cast("Campaign", self), player)

    def _offer_again(self, entry: Entry) -> None:
        from gmkit.widgets.again import PlayAgain

        PlayAgain(entry)
