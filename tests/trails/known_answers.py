"""Generated trails, and the odds of their reveal `Truth` as other methods give them."""

from pathlib import Path

FOLDER = Path(__file__).parents[1] / "data" / "trails"

EXACT = {
    "acts-40": 0.417338718610,
    "loops-40": 0.367596219346,
    "acts-200": 0.827251577427,
    "loops-200": 0.720350562445,
    "wide-200": 0.979528428958,
    "acts-2000": 0.558307387906,
}
ESTIMATED = {"backtrack-200": 0.4989, "web-130": 0.3173}
"""From four million trials each, so within 0.0005."""
