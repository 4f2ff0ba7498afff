"""Events follow their steps through a rename or a removal."""

import gmkit as gm


def prep(title="One night", trail=None):
    if trail is None:
        trail = gm.Trail("The hauler")
        for name in ("Dock", "Valve", "Bar"):
            trail.lead(name)
    flood = gm.Event("Flood", after=["Dock", "valve"], unless="Valve", closes=["Valve", "Bar"])
    return gm.Adventure(title, trails=trail, events=[flood, gm.Event("Tip", springs="Valve")])


def test_a_removed_step_leaves_the_events_of_every_adventure_that_has_its_trail():
    first = prep()
    second = prep("Another night", first.trails[0])
    first.trails[0].change("Valve", name="Wheel")
    first.trails[0].remove("Wheel")
    for adventure in (first, second):
        assert adventure.events == [gm.Event("Flood", after="Dock", closes="Bar"), gm.Event("Tip")]
        assert gm.Campaign(adventure).investigate("Dock").due == ["Flood"]


def test_an_event_still_follows_another_that_shared_the_steps_name():
    adventure = prep()
    adventure.add(gm.Event("Valve", after="Valve"))
    adventure.trails[0].remove("Valve")
    assert [event.after for event in adventure.events] == [("Dock", "valve"), (), ()]


def test_a_renamed_step_still_averts_its_event():
    game = gm.Campaign(adventure := prep())
    adventure.trails[0].change("Valve", name="Wheel")
    game.investigate("Wheel")
    assert game.event("Flood").status == "averted"
