"""A stored file stands for those on GMs' disks, so editing it would only hide a break."""

import hashlib
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted({each.stem for each in HERE.glob("format_*")}))
def test_the_stored_files_are_as_they_were_released(name):
    """To store a new folder: `cd format_N && sha256sum * > ../format_N.sha256`."""
    lines = (HERE / f"{name}.sha256").read_text(encoding="utf-8").splitlines()
    released = {file: digest for digest, file in (line.split(maxsplit=1) for line in lines)}
    # A folder needs `-text` in .gitattributes, or Git may change its line ends.
    stored = {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest()
        for path in (HERE / name).glob("[!.]*")
        if path.is_file()
    }
    assert stored == released
