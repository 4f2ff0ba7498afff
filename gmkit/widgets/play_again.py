"""A replayed card, with its Play again button."""

from gmkit.campaign.engine.entries import Entry
from gmkit.display import render
from gmkit.errors import GmkitError
from gmkit.widgets.toolkit.outputs import StillWidget, static


class PlayAgain(StillWidget):
    """The card is the still, and stays in sight. The widget is small, since Run All makes many."""

    _esm = static("again.js")
    _css = static("again.css")
    caption = "Run this cell to get its Play again button."

    def __init__(self, entry: Entry) -> None:
        super().__init__()
        self._entry = entry
        self.on_msg(self._play)
        self.show(render(entry), repr(entry))

    def _play(self, *_: object) -> None:
        try:
            fresh = self._entry._again()
        except GmkitError as refusal:
            self.send({"refusal": str(refusal)})
        else:
            self.retake(render(fresh), repr(fresh))
            self.send({"refusal": ""})
