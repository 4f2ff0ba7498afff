"""The front door for every file that gmkit reads."""

from pathlib import Path

from gmkit.adventure import Adventure
from gmkit.expanse.characters import Character
from gmkit.files.disk import read_text


def load(source: str | Path) -> Adventure:
    """Read an adventure."""
    from gmkit.files.adventure_file import read_yaml

    path = Path(source).expanduser()
    adventure = read_yaml(read_text(path), path.name, path.resolve().parent)
    adventure._source = path.resolve()
    return adventure


def load_party(source: str | Path) -> list[Character]:
    """Read characters."""
    from gmkit.files.adventure_file import read_party

    path = Path(source).expanduser()
    return read_party(read_text(path), path.name)
