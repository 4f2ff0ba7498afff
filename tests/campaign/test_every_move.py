"""What holds for all moves, in any order."""

import copy
import tempfile
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

import gmkit as gm
from gmkit.campaign.engine.moves import MOVES
from tests.compatibility.format_1.calls import SCRIPTS

ADVENTURE = gm.load(Path(__file__).parents[1] / "compatibility/format_1/everything.yaml")


def state(game):
    """Every field of everything, read without any rule."""
    play = game._view()
    kinds = {change.kind for record in play.journal.records for change in record.changes}
    fields = {who: play.fields(who) for kind in kinds for who in play.subjects(kind)}
    return copy.deepcopy({who: values for who, values in fields.items() if values})


def length(game):
    return len(game._view().journal.records)


def test_the_scripts_make_every_move():
    game = gm.Campaign(ADVENTURE, seed=1)
    for call in (call for script in SCRIPTS for call in script):
        call(game)
    assert {record.move for record in game._journal.records} == set(MOVES)


class Evenings(RuleBasedStateMachine):
    """Interleaves the scripts, with skips, repeats and undos, so that most moves are legal."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "evening.gmkit"
        self.game = self.open()
        self.places = [0] * len(SCRIPTS)
        self.calls = []

    def open(self):
        return gm.Campaign(ADVENTURE, self.path, seed=1)

    def attempt(self, call):
        before, entries = state(self.game), length(self.game)
        try:
            call(self.game)
        except gm.GmkitError:
            if length(self.game) == entries:
                assert state(self.game) == before
                return
            # Naming an encounter began it, and only then was its move refused.
            name = self.game._journal.records[-1].facts["encounter"]
            self.calls.append(lambda game: game.encounter(name))
        else:
            self.calls += [call] if length(self.game) > entries else []

    def next_call(self, script, stride):
        call = SCRIPTS[script][self.places[script] % len(SCRIPTS[script])]
        self.places[script] += stride
        return call

    scripts = st.integers(0, len(SCRIPTS) - 1)

    @rule(script=scripts, strides=st.lists(st.sampled_from([1, 1, 1, 1, 0, 2, -2]), max_size=12))
    def play_on(self, script, strides):
        for stride in strides:
            self.attempt(self.next_call(script, stride))

    @rule(script=scripts)
    def undo_gives_the_state_before(self, script):
        before, entries = state(self.game), length(self.game)
        self.attempt(self.next_call(script, 0))
        made = self.game._journal.records[entries:]
        if not any(record.undoes for record in made):
            for _ in made:
                self.attempt(lambda game: game.undo())
            assert state(self.game) == before

    @rule(number=st.integers(1, 40))
    def undo_an_earlier_entry(self, number):
        self.attempt(lambda game: game.undo(number))

    @rule()
    def reopening_gives_the_same_state_and_the_same_calls_change_nothing(self):
        before, content = state(self.game), self.path.read_bytes()
        self.game = self.open()
        assert state(self.game) == before
        for call in self.calls:
            call(self.game)
        assert self.path.read_bytes() == content

    def teardown(self):
        self.reopening_gives_the_same_state_and_the_same_calls_change_nothing()
        for table in ("party", "steps", "npcs", "activities", "assets", "creatures", "encounters"):
            assert getattr(self.game, table).equals(getattr(self.open(), table))
        self.folder.cleanup()


TestEvenings = Evenings.TestCase
TestEvenings.settings = settings(max_examples=25, stateful_step_count=30, phases=[Phase.generate])
