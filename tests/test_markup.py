from pathlib import Path

import pytest

import gmkit as gm
from gmkit.display.html import markdown
from gmkit.markup import for_players

HIDDEN = [
    "A man. %%SECRET%%",
    "A man. %%\nSECRET\n\nSECRET",
    "A <!-- SECRET\n-->man.",
    "[[SECRET|A man]].",
    "[[SECRET/A man#SECRET]]. ^SECRET",
    "[[SECRET [old]\\|A man]].",
    '[A man](SECRET%20(2).md "SECRET").',
    "A man.![[SECRET.png]]![SECRET](SECRET.png)",
    "A man.\n\n[//]: # (SECRET)",
    "> [!secret]- Psst\n> SECRET\nSECRET\n>\n> SECRET\n\nA man.",
    "> [!note] For the DM\r\n> SECRET\r\n\r\nA man.",
    "A man.\n- > [!gm-only]\n  > SECRET",
    "A man.\n## GM notes\nSECRET\n### More\nSECRET",
    "A man.\n```ad-secret\nSECRET\n```",
    "A man.\n\n**GM note:** SECRET",
    "A man.\n\nSECRET #gm-only",
]


@pytest.mark.parametrize("text", HIDDEN)
def test_what_a_writer_hid_is_shown_only_to_the_gm(text):
    assert for_players(text) == "A man."
    assert "SECRET" not in markdown(text)
    assert "SECRET" in markdown(text, secrets=True)


@pytest.mark.parametrize(
    "text", ["50% of [it] is #1.", "## The secret door\nOpen.", "See [this](https://a.example)."]
)
def test_other_text_stays_as_typed(text):
    assert for_players(text) == text


def test_tables_and_callouts_are_drawn_and_their_text_stays_text():
    html = markdown("> [!quote] A sign\n> Shut\n\n| A | B |\n|-|-:|\n| [[x\\|Tar]] | <b> |")
    assert "<strong>A sign</strong>" in html
    assert ">Tar</td>" in html
    assert 'text-align:right">&lt;b&gt;</td>' in html


def test_the_handout_has_none_of_it(tmp_path):
    game = gm.Campaign(gm.load(Path(__file__).parent / "data/inputs/secret-markup.yaml"))
    game.investigate("Quay")
    page = game.handout(tmp_path / "players.html").path.read_text(encoding="utf-8")
    assert ">You meet a hooded man.</p>" in page
    assert not any(each in page for each in ("Maddoc", "sank it.", "auger", "pressed"))
