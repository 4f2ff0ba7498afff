"""Aim Ten's encounters."""

from gmkit.campaign.table import Table


class Encounters(Table):
    pass
