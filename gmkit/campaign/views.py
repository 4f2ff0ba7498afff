"""A campaign's widgets."""

from gmkit.campaign.table import Table


class Views(Table):
    pass
