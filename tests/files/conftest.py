import warnings
from pathlib import Path

import pytest

import gmkit as gm

INPUTS = Path(__file__).parents[1] / "data" / "inputs"


@pytest.fixture
def file(tmp_path):
    """Write a file, and give its path."""

    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(file):
    """Write a file and load it. `read.said` is then the text of the warnings."""

    def load(name, content, **options):
        with warnings.catch_warnings(record=True, action="always") as caught:
            adventure = gm.load(file(name, content), **options)
        load.said = "\n".join(str(w.message) for w in caught if w.category is gm.GmkitWarning)
        return adventure

    return load


@pytest.fixture
def refusal(read):
    """Write a file, and give the message with which it is refused."""

    def load(name, content, **options):
        with pytest.raises(gm.GmkitError) as caught:
            read(name, content, **options)
        return str(caught.value)

    return load


@pytest.fixture
def sample(read):
    """Load one of the files that stand for how GMs write."""
    return lambda name: read(name, (INPUTS / name).read_bytes())
