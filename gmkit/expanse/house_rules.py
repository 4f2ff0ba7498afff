"""The switches for rulings on which the rules are silent or sources disagree."""

from dataclasses import KW_ONLY

from gmkit.model import Count, Model, Positive, Probability, model


@model
class HouseRules(Model):
    """An adventure's `house_rules`."""

    _: KW_ONLY
    penetrating_skips_toughness: bool = False
    attitude_affects_shifts: bool = True
    setback_margin: Positive | None = None
    social_tries: Count = 3
    interludes_refill_fortune: bool = False
    neglect_after: Positive = 2
    churn: bool = False
    follow: Probability = 1.0
