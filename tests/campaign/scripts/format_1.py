"""The frozen calls of format 1, and the results that they do not return."""

import gmkit as gm
from tests.compatibility.format_1 import calls

SCRIPTS = calls.SCRIPTS


def results(game):
    trail, party = game.adventure.trails[0], game.adventure.party
    yield from (trail.audit(party), trail.odds(party), trail.advice(party), trail.spotlight(party))
    yield game.hazard_odds("Breach", rounds=2)
    yield gm.aimten.turn_order(game.adventure.creatures, "combat")
