"""The Expanse's exploration and social moves."""

from gmkit.campaign.table import Table


class Scenes(Table):
    pass
