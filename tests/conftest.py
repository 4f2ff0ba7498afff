import hypothesis
import pytest

import gmkit as gm

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture
def ada():
    return gm.Character(
        "Ada", level=2, perception=2, communication=1, armor=1, focuses=["Searching"], fortune=20
    )


@pytest.fixture
def bo():
    return gm.Character("Bo", level=2, intelligence=3, focuses=["Security"], fortune=20)


@pytest.fixture
def hauler(ada, bo):
    """A small adventure with each way to unlock a step."""
    trail = gm.Trail("Who gutted the hauler?")
    trail.lead("Dock 9", text="Cold and empty.", notes="The clerk is watching.")
    trail.clue("Manifest", after="Dock 9", to="Warehouse", test="Perception (Searching) TN 13")
    trail.clue("Camera log", after="Dock 9", to="Warehouse", focus="Security")
    trail.lead("Warehouse")
    trail.clue("Papers", after="Warehouse", test="Intelligence (Business) TN 11")
    trail.reveal("The owner did it", after=["Manifest", "Camera log", "Papers"], needs=2)
    clerk = gm.NPC("Clerk", willpower=1, attitude="standoffish")
    return gm.Adventure("The hauler", party=[ada, bo], trails=trail, npcs=clerk)
