"""Odds as a cell shows them: their card, and then each trail's picture with the odds on it."""

from gmkit.display.cards import card_html, render
from gmkit.display.trails import picture_html
from gmkit.trails.odds.result import Odds


@render.register
def _odds(odds: Odds) -> str:
    labels = odds._labels()
    pictures = (
        picture_html(trail, odds=labels, statuses=statuses) for trail, _, statuses in odds._readings
    )
    return card_html(odds._card()) + "".join(pictures)
