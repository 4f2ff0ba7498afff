"""The whole of an adventure on paper, secrets and all."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from gmkit.adventure import Adventure
from gmkit.cards import Card, Text, prose
from gmkit.display.cards import card_html
from gmkit.display.html import fill
from gmkit.display.trails import picture_html
from gmkit.expanse.characters import NPC, Character
from gmkit.images import picture
from gmkit.model import plain
from gmkit.trails.trail import Trail
from gmkit.trails.views.step_cards import step_card


def gm_sheet(adventure: Adventure, party: Sequence[Character], trails: Sequence[Trail]) -> str:
    """A page that needs no other file: each trail's picture, then a card for everything."""
    opening = prose(adventure.text, adventure.notes)
    if rules := plain(adventure.house_rules):
        switches = (f"{key.replace('_', ' ')}: {_worded(value)}" for key, value in rules.items())
        opening += (Text(" · ".join(switches), label="House rules"),)
    sections = {
        "NPCs": [_npc_card(adventure, npc) for npc in adventure.npcs],
        "Hazards": [hazard._card() for hazard in adventure.hazards],
        "Creatures": [creature._card() for creature in adventure.creatures],
        "Assets": [asset._card() for asset in adventure.assets],
        "Stunts": [stunt._card() for stunt in adventure.stunts],
    }
    body = fill(
        "gm_sheet.html",
        opening=_drawn([Card(adventure.title, opening, kicker="GM sheet · not for players")]),
        party=_drawn([who._card() for who in party]),
        trails=[_trail(trail, party) for trail in trails],
        sections={heading: _drawn(cards) for heading, cards in sections.items() if cards},
    )
    return fill("page.html", title=f"GM sheet: {adventure.title}", body=Markup(body))


def _trail(trail: Trail, party: Sequence[Character]) -> dict[str, object]:
    odds = trail.odds(tuple(party)) if party and trail.steps else None
    cards = (step_card(step, trail) for step in trail.steps)
    return {
        "name": trail.name,
        "picture": Markup(picture_html(trail, odds=odds._labels() if odds else None)),
        "assumptions": odds.assumptions if odds else "",
        "cards": _drawn([replace(card, title=f"☐ {card.title}") for card in cards]),
    }


def _npc_card(adventure: Adventure, npc: NPC) -> Card:
    card = npc._card()
    portrait = picture(npc.image, adventure._setting.folder, npc.name)
    return replace(card, parts=(*portrait, *card.parts))


def _drawn(cards: Sequence[Card]) -> Markup:
    # Nothing unfolds on paper.
    return Markup("".join(map(card_html, cards)).replace("<details ", "<details open "))


def _worded(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value
