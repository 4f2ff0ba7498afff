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
