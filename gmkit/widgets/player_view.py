"""The players' view in a cell. It is drawn from their discoveries and from nothing else."""

from gmkit.campaign.campaign import Campaign
from gmkit.campaign.discoveries import Discoveries, discoveries
from gmkit.display.handout import live_view
from gmkit.widgets.toolkit.panel import Panel
from gmkit.widgets.toolkit.parts import Piece, drawn


class PlayerView(Panel[Campaign]):
    title = "Player view"
    for_players = True

    def __init__(self, game: Campaign, player: str | None) -> None:
        super().__init__(game)
        self._player = player
        self._known: Discoveries = discoveries(game, player)
        self._page = live_view(self._known)

    def draw(self) -> Piece:
        if (known := discoveries(self.game, self._player)) != self._known:
            self._known, self._page = known, live_view(known)
        return drawn(self._page)

    def still(self) -> Piece:
        return self.draw()
