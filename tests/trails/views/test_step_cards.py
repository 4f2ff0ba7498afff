import pytest
from bs4 import BeautifulSoup

import gmkit as gm
from tests.display.drawings import every_key


def shown(step):
    return BeautifulSoup(step._repr_html_(), "html.parser")


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("Dock", "Opens: From the start"),
        ("Dock", "Leads to: “Manifest”, “Story” and “Flag”"),
        ("Dock", "Read aloud. GM only Kept back."),
        ("Warehouse", "Opens: After “Manifest”, “Story”, “Bar” or “Thugs”"),
        ("Warehouse", "Hazard: Coolant leak"),
        ("Story", "After “Dock” Only if: Clerk is at least Friendly"),
        ("Copy", "Second way to: Papers"),
        ("Flag", "Red herring"),
        ("Thugs", "Opens: Only when you grant it"),
        ("Truth", "Opens: After 3 of “Manifest”, “Story”, “Log” and “Papers”"),
    ],
)
def test_a_step_s_card_says_all_that_was_prepared(step, said):
    assert said in shown(every_key()[step]).get_text(" ", strip=True)


def test_a_step_shows_while_the_steps_that_it_names_are_still_to_come():
    step = gm.Trail("Draft").clue("Manifest", to="Not written yet", test="Perception 9")
    assert shown(step).get_text(" ", strip=True) == "Clue Manifest To unlock: Perception TN 9"


def test_a_picture_is_found_beside_the_adventure_file_and_a_missing_one_is_named(tmp_path):
    (picture := tmp_path / "hold.png").write_bytes(b"hold")
    (tmp_path / "a.yaml").write_text(
        "title: A\ntrails:\n- name: T\n  steps:\n  - {lead: Dock, image: hold.png}\n"
    )
    step = gm.load(tmp_path / "a.yaml").trails[0]["Dock"]
    assert shown(step).img["src"] == "data:image/png;base64,aG9sZA=="
    picture.unlink()
    assert "The picture 'hold.png' is missing" in shown(step).get_text()
