"""The players' second screen. It is drawn from their discoveries and from nothing else."""

from gmkit.campaign.campaign import Campaign
from gmkit.campaign.discoveries import Discoveries, discoveries
from gmkit.cards import Card, Image, Text
from gmkit.display.handout import handout_body
from gmkit.widgets.toolkit.panel import Panel
from gmkit.widgets.toolkit.parts import Element, Piece, drawn


class PlayerView(Panel[Campaign]):
    title = "Player view"
    for_players = True

    def __init__(self, game: Campaign, player: str | None) -> None:
        super().__init__(game)
        self._player = player
        self._known: Discoveries = discoveries(game, player)
        self._page = handout_body(self._known)

    def draw(self) -> Piece:
        if (known := discoveries(self.game, self._player)) != self._known:
            self._known, self._page = known, handout_body(known)
        return _latest(known), drawn(self._page)

    def still(self) -> Piece:
        return self.draw()


def _latest(known: Discoveries) -> Piece:
    """The newest discovery goes on top, since nobody scrolls a second screen."""
    if not known.chapters:
        return None
    find = known.chapters[-1].discoveries[-1]
    parts: list[Text | Image] = [Text(find.text, "aloud")] if find.text else []
    if find.image:
        parts.append(Image(find.image, find.name))
    title = "A note" if find.kind == "note" else find.name
    card = Card(title, tuple(parts), kicker="Latest", verdict="Private" if find.private else "")
    return Element("div", "gm-latest-find", card, {"role": "status"})
