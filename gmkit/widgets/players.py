"""The players' second screen. It is drawn from their discoveries and from nothing else."""

from gmkit.campaign.campaign import Campaign
from gmkit.campaign.discoveries import Discoveries, discoveries
from gmkit.display.handout import handout_body
from gmkit.widgets.panel import Panel
from gmkit.widgets.parts import Part
from gmkit.widgets.tree import drawn


class PlayerView(Panel[Campaign]):
    title = "Player view"
    for_players = True

    def __init__(self, game: Campaign, player: str | None) -> None:
        super().__init__(game)
        self._player = player
        self._known: Discoveries = discoveries(game, player)
        self._page = handout_body(self._known)

    def draw(self) -> Part:
        if (known := discoveries(self.game, self._player)) != self._known:
            self._known, self._page = known, handout_body(known)
        return drawn(self._page)

    def still(self) -> Part:
        return self.draw()
