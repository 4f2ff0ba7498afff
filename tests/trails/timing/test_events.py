import pytest

import gmkit as gm


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"at": "20:00", "ticks": 2}, "one trigger"),
        ({"at": "20:00", "delay": "1h"}, "later time"),
        ({"after": "Dock 9", "delay": 2}, "no unit"),
        ({"closes": "Wharehouse"}, "Did you mean 'Warehouse'"),
        ({"after": "Fire"}, "No step or event named 'Fire'"),
        ({"retires": "Clark"}, "Did you mean 'Clerk'"),
    ],
)
def test_a_bad_event_is_refused_and_changes_nothing(hauler, keys, cause):
    with pytest.raises(gm.GmkitError, match=cause):
        hauler.add(gm.Event("Fire", **keys))
    assert hauler.events == []


def test_every_key_of_an_event_is_saved_and_loaded(hauler, tmp_path):
    hauler.starts, hauler.lead_takes, hauler.trails[0].goal = "08:00", "1h", "Warehouse"
    hauler.add(
        gm.Event(
            "Fire", at="20:00", unless="Manifest", closes="Papers", text="Smoke.", was="Blaze"
        ),
        gm.Event("Men", after=["Blaze", "Papers"], delay="2h", springs="Warehouse", notes="Two."),
        gm.Event("Alarm", ticks=2, retires="Clerk"),
    )
    hauler.save(tmp_path / "a.yaml")
    assert gm.load(tmp_path / "a.yaml") == hauler


def test_the_timeline_has_the_events_in_order_with_those_that_follow_from_them(hauler):
    hauler.starts = "08:00"
    hauler.add(
        gm.Event("Alarm", ticks=2, retires="Clerk"),
        gm.Event("Ashes", after="Fire", delay="6h"),
        gm.Event("Fire", at="20:00", closes="Papers"),
    )
    assert repr(hauler.timeline).splitlines() == [
        "Starts Day 1, 08:00",
        "Day 1, 20:00: Fire. Closes Papers.",
        "Day 2, 02:00: Ashes.",
        "After 2 ticks: Alarm. Retires Clerk.",
    ]
    assert "Day 2, 02:00" in hauler.timeline._repr_html_()
