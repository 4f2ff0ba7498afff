import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmkit.display.lettering import width, wrap


@given(st.text(max_size=60))
def test_wrapping_loses_no_letter_and_every_line_fits(text):
    lines = wrap(text, 100, 13, most=60)
    assert "".join(lines).replace(" ", "") == "".join(text.split())
    assert all(width(line, 13) <= 100.001 for line in lines)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Perception (Searching) TN 13", ["Perception (Searching)", "TN 13"]),
        ("海賊の旗が倉庫の奥で見つかった", ["海賊の旗が倉庫の奥で見つか", "った"]),
        ("海賊の旗が倉庫の奥で見つけ。次", ["海賊の旗が倉庫の奥で見つ", "け。次"]),
    ],
)
def test_lines_break_where_a_reader_expects(text, lines):
    assert wrap(text, 146, 11) == lines


def test_an_endless_name_is_cut_and_shows_it():
    lines = wrap("word " * 10_000, 146, 13)
    assert len(lines) == 6
    assert lines[-1].endswith("…")
