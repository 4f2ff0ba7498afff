"""Interludes."""

from gmkit.campaign.table import Table


class Interludes(Table):
    pass
