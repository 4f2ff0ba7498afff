"""The methods of a trail that look ahead: odds, advice and spotlight."""

from gmkit.trails.setting import Setting
from gmkit.trails.wiring import Wiring


class Forecasts:
    """A base of Trail, which supplies these attributes."""

    name: str
    _setting: Setting

    @property
    def _wiring(self) -> Wiring:
        raise NotImplementedError
