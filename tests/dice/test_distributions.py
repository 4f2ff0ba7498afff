from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import gmkit as gm


@pytest.mark.parametrize(
    ("notation", "sides", "total"),
    [
        ("3d6+2", [6, 6, 6], lambda *dice: sum(dice) + 2),
        ("2d6-1d4", [6, 6, 4], lambda a, b, c: a + b - c),
        ("4d6kh3", [6] * 4, lambda *dice: sum(dice) - min(dice)),
        ("2d20kl1-3", [20, 20], lambda a, b: min(a, b) - 3),
        ("d%", [100], lambda a: a),
    ],
)
def test_a_distribution_counts_every_throw(notation, sides, total):
    throws = list(product(*(range(1, each + 1) for each in sides)))
    ways = Counter(total(*throw) for throw in throws)
    assert dict(gm.distribution(notation)) == {t: Fraction(n, len(throws)) for t, n in ways.items()}


def test_a_total_that_cannot_come_up_has_no_chance():
    assert gm.distribution("3d6")[2] == 0


@pytest.mark.parametrize("notation", ["1000d1000", "200d100kh100"])
def test_a_costly_distribution_is_refused(notation):
    with pytest.raises(gm.GmkitError, match="too long"):
        gm.distribution(notation)
