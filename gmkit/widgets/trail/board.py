"""The trail board: where play stands, and the moves on the selected step."""

from collections.abc import Iterator, Mapping
from functools import partial

from gmkit.campaign.campaign import Campaign
from gmkit.campaign.mystery import state
from gmkit.display.trails import picture_html
from gmkit.errors import GmkitError
from gmkit.widgets.toolkit.panel import Panel
from gmkit.widgets.toolkit.parts import Piece, button, drawn, empty, section, words
from gmkit.widgets.trail.canvas import Canvas, preparation, reveal_chip, workbench
from gmkit.widgets.trail.step_page import StepPage

_MOST_REVEALS = 60


class Board(Panel[Campaign]):
    title = "Board"

    def __init__(self, game: Campaign) -> None:
        super().__init__(game)
        self._canvas = Canvas(game._as_played(), self.form, self._turn_page)
        self._odds: Mapping[str, str] = {}
        self._revelations: Piece = None
        self._odds_are_for: object = None

    def is_useful(self) -> bool:
        return bool(self.game._as_played().trails)

    def draw(self) -> Piece:
        if not self.is_useful():
            return empty("This adventure has no trail yet. Start one in the editor.")
        canvas, play = self._canvas, self.game._view()
        statuses = state.statuses(play, canvas.trail)
        ready = [
            name
            for name in canvas.trail._wiring.reveals
            if statuses[name] in ("open", "missed")
            and not state.waiting_for(play, canvas.trail, canvas.trail[name])
        ]
        found = sum(status == "found" for status in statuses.values())
        toolbar = canvas.toolbar(
            words(f"{found} of {len(statuses)} found", "quiet"),
            button("Overview", partial(canvas.select, None), pressed=canvas.step is None),
        )
        page: tuple[str, Piece, Piece]
        if results := canvas.search_results():
            page = "search", results, None
        elif canvas.step:
            step = StepPage(self.game, play, self.form, canvas, canvas.step, statuses)
            page = step.key, step.reading(self.result), step.moves()
        else:
            page = "overview", self._overview(statuses, ready), None
        picture = canvas.picture(self._odds_to_come(statuses), statuses)
        return workbench(toolbar, picture, self._strip(statuses, ready), *page)

    def still(self) -> Piece:
        if not self.is_useful():
            return self.game
        trail = self._canvas.trail
        statuses = state.statuses(self.game._view(), trail)
        odds = None if self.is_behind() else self._odds_to_come(statuses)
        return drawn(picture_html(trail, odds=odds, statuses=statuses))

    def is_behind(self) -> bool:
        return self._odds_are_for != self._situation()

    def catch_up(self) -> None:
        self._odds_are_for = self._situation()
        try:
            self._odds, self._revelations = self.game.odds()._labels(), self.game.revelations
        except GmkitError as refusal:
            self._odds, self._revelations = {}, words(f"There are no odds: {refusal}", "warning")

    def _situation(self) -> object:
        game = self.game
        return game._length, preparation(game._as_played()), tuple(game._party)

    def _turn_page(self, _: str | None) -> None:
        self.result = None
        self.form.clear("step/")

    def _odds_to_come(self, statuses: Mapping[str, str]) -> dict[str, str]:
        undecided = (name for name, status in statuses.items() if status not in ("found", "lost"))
        return {name: self._odds.get(name, "") for name in undecided}

    def _strip(self, statuses: Mapping[str, str], ready: list[str]) -> Iterator[Piece]:
        decided = {"found": ("Revealed", "good"), "lost": ("Lost", "bad")}
        reveals = sorted(self._canvas.trail._wiring.reveals, key=lambda name: name not in ready)
        for name in reveals[:_MOST_REVEALS]:
            odds, tone = decided.get(statuses[name], (self._odds.get(name, ""), "plain"))
            if name in ready:
                odds, tone = "Ready to reveal", "warning"
            yield reveal_chip(name, odds, partial(self._canvas.select, name), tone)

    def _overview(self, statuses: Mapping[str, str], ready: list[str]) -> Piece:
        canvas, steps = self._canvas, self._canvas.trail._wiring.steps
        rest = [(name, status) for name, status in statuses.items() if name not in ready]
        groups = {
            "Ready to reveal": ready,
            "Open now": [name for name, status in rest if status == "open"],
            "Missed": [name for name, status in rest if status == "missed"],
            "In reserve": [name for name, each in rest if each == "hidden" and steps[name].reserve],
        }
        lists = [section(title, canvas.links(names)) for title, names in groups.items() if names]
        return lists or empty("Nothing is open. Select any step to grant it."), self._revelations
