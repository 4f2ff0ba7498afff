"""The odds from where play stands."""

from gmkit.campaign.table import Table


class Outlook(Table):
    pass
