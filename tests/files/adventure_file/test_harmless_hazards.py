import pytest

import gmkit as gm


def test_a_harmless_hazard_is_saved_as_such(tmp_path):
    gm.Adventure("Night", hazards=gm.Hazard("Alarm")).save(path := tmp_path / "night.yaml")
    assert "category: none" in path.read_text()
    assert gm.load(path).hazards == [gm.Hazard("Alarm")]


def test_a_category_that_was_left_out_can_be_given_and_taken_away(tmp_path):
    path = tmp_path / "night.yaml"
    path.write_text("title: Night\nhazards:\n  - name: Steam  # By the boiler.\n    text: Hiss.\n")
    with pytest.warns(gm.GmkitWarning, match="no `category` does no damage: 'Steam'"):
        adventure = gm.load(path)
    for category in ("minor", "none"):
        adventure.add(adventure.hazards["Steam"].replace(category=category))
        adventure.save(path)
        assert f"category: {category}" in path.read_text()
        assert "# By the boiler." in path.read_text()
