"""The editor's page about the adventure as a whole: its names, and where it is kept."""

from pathlib import Path

from gmkit.adventure import Adventure
from gmkit.editing import Draft
from gmkit.errors import GmkitError
from gmkit.files.adventure_file.save import as_cell, as_yaml
from gmkit.widgets.toolkit.form import Form
from gmkit.widgets.toolkit.parts import Piece, attempt, button, copyable, row, section, words
from gmkit.widgets.trail.canvas import Canvas


class FilePage:
    """While a campaign is `in_play`, the title is not offered, since its history hangs on it."""

    def __init__(self, draft: Draft, form: Form, canvas: Canvas, *, in_play: bool) -> None:
        self._draft, self._form, self._canvas, self._in_play = draft, form, canvas, in_play
        self._adventure = draft.adventure
        self.is_unsaved = False

    def compare(self) -> None:
        """Find out whether saving would change the file."""
        adventure = self._adventure
        self.is_unsaved = as_yaml(adventure) != adventure._source_text

    def save(self, name: str = "") -> None:
        """Write the adventure's own file, or a new one of this name."""
        path = self._adventure._source
        if name:
            path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
            if (
                path.expanduser().exists()
                and path.expanduser().resolve() != self._adventure._source
            ):
                raise GmkitError(f"There is a file {str(path)!r} already. Choose another name.")
        if path is None:
            raise GmkitError("The file needs a name. Type one, such as mystery.yaml.")
        self._adventure.save(path)
        self.is_unsaved = False

    def draw(self) -> Piece:
        adventure, form, trail = self._adventure, self._form, self._canvas.trail
        name = form.text("File name", hint="e.g. mystery.yaml", once=True)
        if source := adventure._source:
            where = f"{'Not yet saved to' if self.is_unsaved else 'Saved in'} {source.name}."
        else:
            where = "It has no file. Save one, or paste the cell below over the one that made it."
        title = form.text("Title of the adventure", adventure.title, once=True)
        trail_name = form.text("Name of this trail", trail.name, once=True)
        new_trail = form.text("Another trail", hint="Its name", once=True)

        def name_trail(is_new: bool) -> None:
            typed = new_trail if is_new else trail_name
            form.put("Trail", self._draft.name_trail(None if is_new else trail, typed.value))

        retitle = button("Retitle", lambda: self._retitle(title.value), "primary")
        return (
            section(
                "File",
                words(where, "quiet"),
                row(name, button("Save as", lambda: self.save(name.value), "primary")),
            ),
            not source and attempt(lambda: copyable("As a cell", as_cell(adventure))),
            not self._in_play and section("", row(title, retitle)),
            section("", row(trail_name, button("Rename", lambda: name_trail(False), "primary"))),
            section("", row(new_trail, button("Add trail", lambda: name_trail(True), "primary"))),
        )

    def _retitle(self, title: str) -> None:
        adventure = self._adventure
        # A campaign may know an adventure that has been saved by its old title.
        former = (*adventure.was, adventure.title) if adventure._source_text else adventure.was
        checked = Adventure(title, was=tuple(each for each in former if each != title))
        adventure.title, adventure.was = checked.title, checked.was
