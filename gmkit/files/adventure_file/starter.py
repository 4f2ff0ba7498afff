"""The adventure that `gmkit new` lays out, and where the package keeps such files."""

from functools import cache
from pathlib import Path

from gmkit.editing.versions import Version, version_of
from gmkit.files.adventure_file.read import read_yaml
from gmkit.files.disk import read_text

# A wheel has its templates and notebooks inside the package, and a checkout has them beside it.
_PACKAGE = Path(__file__).parents[2]
SHELF = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
STARTER = SHELF / "templates" / "adventure.yaml"


@cache
def starter() -> Version:
    return version_of(read_yaml(read_text(STARTER), STARTER.name, STARTER.parent))
