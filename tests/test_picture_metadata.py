"""Each `tagged` picture is its `plain` twin, of two frames where it can be, saved with metadata."""

import base64
from pathlib import Path

import pytest

import gmkit as gm
from gmkit.images import data_uri
from gmkit.picture_metadata import stripped

PICTURES = Path(__file__).parent / "data/pictures"
QUARTER_TURN = bytes.fromhex("0112 0003 00000001 0006")


def cleaned(content, kind="image/png"):
    return base64.b64decode(stripped(data_uri(content, kind)).partition(",")[2])


@pytest.mark.parametrize("ending", ["png", "jpeg", "gif", "webp"])
def test_what_is_left_is_the_picture_as_saved_with_no_metadata(ending):
    tagged, plain = ((PICTURES / f"{name}.{ending}").read_bytes() for name in ("tagged", "plain"))
    assert b"SECRET" in tagged
    assert cleaned(tagged) == cleaned(tagged + b"SECRET after the end") == plain


@pytest.mark.parametrize("ending", ["png", "jpeg", "webp"])
def test_a_photograph_stays_the_right_way_up(ending):
    content = cleaned((PICTURES / f"turned.{ending}").read_bytes())
    assert QUARTER_TURN in content
    assert b"SECRET" not in content


def test_a_drawing_keeps_what_is_drawn_and_nothing_about_itself():
    inner = data_uri((PICTURES / "tagged.png").read_bytes(), "image/png")
    svg = f"""<?xml version="1.0"?><!-- SECRET --><!DOCTYPE svg [<!ENTITY file "SECRET">]>
        <svg xmlns="http://www.w3.org/2000/svg" xmlns:s="urn:editor" viewBox="0 0 9 9"
             xmlns:xlink="http://www.w3.org/1999/xlink" s:docname="SECRET.svg" content="SECRET">
          <title>&file;</title><desc>SECRET</desc><metadata>SECRET</metadata><s:view n="SECRET"/>
          <style>/* SECRET */ #dot {{ fill: url(#glow) }}</style><linearGradient id="glow"/>
          <g id="SECRET" data-name="SECRET" aria-label="SECRET"><!-- SECRET -->
            <circle id="dot" r="4"><animate attributeName="r" to="1" dur="1s"/></circle>
            <text>Dock 9 ☠</text><image xlink:href="{inner}"/><image href="SECRET.png"/>
          </g>
        </svg>"""
    left = cleaned(svg.encode(), "image/svg+xml").decode()
    assert "SECRET" not in left
    plain = data_uri((PICTURES / "plain.png").read_bytes(), "image/png")
    for drawn in ('id="glow"', 'id="dot"', "<animate", "Dock 9 ☠", 'viewBox="0 0 9 9"', plain):
        assert drawn in left


@pytest.mark.parametrize(
    ("content", "kind"),
    [(b"<svg><title>SECRET", "image/svg+xml"), (b"\0\0\0\x18ftypavif SECRET", "image/jpeg")],
)
def test_a_picture_that_cannot_be_cleaned_is_left_out(content, kind):
    stripped.cache_clear()
    with pytest.warns(gm.GmkitWarning, match="left out"):
        assert stripped(data_uri(content, kind)) is None


def test_a_picture_that_only_the_journal_has_is_cleaned_too(tmp_path):
    npc = gm.NPC("Clerk", image=str(PICTURES / "tagged.jpeg"), attitude="open")
    gm.Campaign(gm.Adventure("One", npcs=npc), tmp_path / "crew.gmkit").meet("Clerk")
    with pytest.warns(gm.GmkitWarning, match="sequel"):
        sequel = gm.Campaign(gm.Adventure("Two"), tmp_path / "crew.gmkit")
    page = sequel.handout(tmp_path / "players.html").path.read_text(encoding="utf-8")
    assert data_uri((PICTURES / "plain.jpeg").read_bytes(), "image/jpeg") in page
