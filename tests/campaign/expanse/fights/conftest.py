import pytest

import gmkit as gm


@pytest.fixture
def game():
    party = [
        gm.Character(
            "Ada", accuracy=2, dexterity=1, focuses="Pistols", fortune=10, armor=1,
            attacks=["Pistol Accuracy (Pistols) 2d6+2", "Torch +1 1d6 penetrating"],
        ),
        gm.Character("Bo Reyes", strength=2, fortune=6),
    ]  # fmt: skip
    npcs = [
        gm.NPC("Tough", fortune=8, armor=3, defense=11, fighting=5, attacks="Wrench +3 1d6+2"),
        gm.NPC("Osric Dray", known_as="The man in gray", fortune=4, takes_wounds=True),
    ]
    hazards = [
        gm.Hazard("Smoke", "minor", rounds="ongoing", resist="Stamina TN 11"),
        gm.Hazard("Fire", "minor", rounds=2),
    ]
    rules = {"churn": True, "conditions": {"dazed": -2}}
    adventure = gm.Adventure("Brawl", party=party, npcs=npcs, hazards=hazards, house_rules=rules)
    return gm.Campaign(adventure, seed=1, replay=False)


@pytest.fixture
def fight(game):
    """Ada, Tough 1, Tough 2, Bo Reyes and Osric Dray, in that order."""
    totals = {"Ada": 15, "Tough": 12, "Bo Reyes": 9, "Osric Dray": 6}
    return game.fight("Ambush", foes={"Tough": 2, "Osric Dray": 1}, initiative=totals)
