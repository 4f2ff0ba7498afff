"""A campaign's widgets."""

from typing import TYPE_CHECKING, cast

from gmkit.campaign.table import Table

if TYPE_CHECKING:
    from gmkit.campaign.campaign import Campaign


class Views(Table):
    def screen(self, *panels: str) -> object:
        """The GM screen."""
        from gmkit.widgets.tabs import open_screen

        return open_screen(cast("Campaign", self), panels)
