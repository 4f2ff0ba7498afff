"""Whether play has touched something under a name, which the editor must then not lose or reuse."""

from gmkit.campaign.engine.play import Play
from gmkit.campaign.engine.state import subject

_OF_ONE_ADVENTURE = {"steps": "step", "events": "event"}
_LASTING = {"party": "character", "npcs": "npc", "assets": "asset", "creatures": "creature"}


def has_history(play: Play, section: str, name: str) -> bool:
    """`section` is one of the adventure's, or `steps`. Former names are not followed."""
    if section in _OF_ONE_ADVENTURE:
        return bool(play.fields(play.scoped(_OF_ONE_ADVENTURE[section], name)))
    return section in _LASTING and bool(play.fields(subject(_LASTING[section], name)))
