import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

import gmkit as gm
from gmkit.editing import edits
from gmkit.editing.merging import merged
from gmkit.editing.references import check_references
from gmkit.editing.versions import adventure_of, packed, things, unpacked, version_of
from gmkit.files.adventure_file.dump import document, whole
from gmkit.files.adventure_file.patching import AdventureFile
from gmkit.files.adventure_file.save import rewritten
from gmkit.trails.steps import Step


def start():
    trail = gm.Trail("Case", goal="Who")
    trail.lead("Dock", people="Clerk", on_miss="Alarm")
    trail.clue("Key", after="Dock", to="Bar", test="Law 9", npc="Clerk", attitude="open")
    trail.clue("Tip", after="Dock", same_as="Key")
    trail.lead("Bar")
    trail.clue("Note", after="Bar")
    trail.reveal("Who", needs=2)
    alarm = gm.Event("Alarm", unless="Key", closes="Bar", retires="Clerk")
    return version_of(gm.Adventure("A", trails=trail, npcs=gm.NPC("Clerk"), events=alarm))


START = start()
CHANGES = [
    lambda v, a, b, new: edits.changed(v, "steps", a, {"name": new}),
    lambda v, a, b, new: edits.changed(v, "steps", a, {"text": new}),
    lambda v, a, b, new: edits.removed(v, "steps", a),
    lambda v, a, b, new: edits.linked(v, a, b),
    lambda v, a, b, new: edits.unlinked(v, a, b),
    lambda v, a, b, new: edits.step_added(v, "Case", Step(new, kind="clue", after=a, to=b)),
    lambda v, a, b, new: edits.added(v, "npcs", gm.NPC(f"Mx {new}")),
    lambda v, a, b, new: edits.changed(v, "npcs", "Clerk", {"name": new}),
    lambda v, a, b, new: edits.removed(v, "npcs", "Clerk"),
    lambda v, a, b, new: edits.removed(v, "events", "Alarm"),
]
SCRIPT = st.lists(st.tuples(st.sampled_from(CHANGES), *[st.integers(0, 6)] * 2), max_size=5)


def versions(script):
    """Each version on the way. An edit that the editor would refuse is passed over."""
    every = [START]
    for number, (change, *places) in enumerate(script):
        steps = things(every[-1], "steps")
        with suppress(gm.GmkitError):
            names = (steps[place % len(steps)].name for place in places)
            adventure_of(after := change(every[-1], *names, f"New {number}"))
            every.append(after)
    return every


@given(SCRIPT)
def test_edits_and_their_undos_carry_over_to_a_version_that_has_gone_its_own_way(script):
    def theirs(version):
        if "Note" in things(version, "steps"):
            version = edits.changed(version, "steps", "Note", {"notes": "Theirs"})
        return edits.added(version, "party", gm.Character("Ada"))

    mine = versions(script)[-1]
    check_references(START, mine)
    both, clashes = merged(START, mine, theirs(START))
    assert both == theirs(mine)
    assert clashes == ([] if "Note" in things(mine, "steps") else ["'Note'"])
    assert merged(START, mine, both).version == both
    if not clashes:
        assert merged(mine, START, both) == (theirs(START), [])


@given(SCRIPT)
def test_any_run_of_edits_is_written_into_the_text_in_place_and_can_be_set_aside(
    tmp_path_factory, script
):
    file = AdventureFile(tmp_path_factory.getbasetemp() / "a.yaml")
    text = whole(document(adventure_of(START))).replace("title: A", "title: A  # Mine")
    for version in versions(script):
        text = rewritten(text, adventure_of(version), "a.yaml")
        assert file.meaning(text) == version
        assert "title: A  # Mine" in text
    assert unpacked(json.loads(json.dumps(packed(version)))) == version


def test_two_changes_to_one_key_clash_and_the_edit_wins():
    mine, theirs = (edits.changed(START, "steps", "Key", {"text": each}) for each in "ab")
    assert merged(START, mine, theirs) == (mine, ["'Key'"])


def test_keys_that_are_fine_apart_but_not_together_clash():
    mine = edits.changed(START, "steps", "Note", {"test": "Law 9"})
    theirs = edits.changed(START, "steps", "Note", {"chance": 0.5})
    assert merged(START, mine, theirs) == (mine, ["'Note'"])


def test_two_new_arrows_into_one_step_both_stay():
    mine, theirs = (edits.linked(START, each, "Note") for each in ("Key", "Tip"))
    both, clashes = merged(START, mine, theirs)
    assert (things(both, "steps")["Note"].after, clashes) == (("Bar", "Tip", "Key"), [])
