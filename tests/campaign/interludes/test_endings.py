import html

import pandas as pd
import pytest

import gmkit as gm


@pytest.mark.parametrize(
    ("who", "hours", "gained"),
    [
        ("Ada", {}, 7),
        ("Ada", {"Working": 40, "Upkeep": 16}, 7),
        ("Ada", {"Recovering": 7.9}, 7),
        ("Ada", {"Recovering": 8, "Working": 8}, 12),
        ("Ada", {"Recovering": 23}, 24),
        ("Ada", {"Reading": 16}, 24),
        ("Ada", {"Recovering": 4, "favored": 4}, 12),
        ("Ada", {"Recovering": 72}, 50),
        ("Cy", {"Training": 16}, 22),
        ("Bo", {"Training": 16}, 7),
    ],
)
def test_fortune_comes_back_at_the_larger_rate_up_to_the_start(game, burn, who, hours, gained):
    game.adjust(who, fortune=10)
    for activity, length in hours.items():
        burn.declare(who, activity, hours=length)
    burn.end()
    assert game.party.fortune[who] == 10 + gained
    row = burn.fortune.set_index("character").loc[who]
    assert (row.before, row.gained, row.after) == (10, gained, 10 + gained)


def test_a_pastime_is_restful_only_for_the_partner_who_favors_it(burn):
    burn.declare(["Bo", "Ada"], "Reading")
    assert burn.fortune.earned.tolist() == [12, 7, 6]


def test_the_house_rule_refills_everyone(game, burn):
    game.adventure.house_rules = {"interludes_refill_fortune": True}
    game.adjust("Ada", fortune=10)
    burn.end()
    assert game.party.fortune["Ada"] == 60


@pytest.mark.parametrize(
    ("before", "activity", "hours", "after"),
    [
        ("wounded", "Recovering", 72, "injured"),
        ("injured", "Recovering", 8, ""),
        ("injured", "Recovering", 7, "injured"),
        ("injured", "Reading", 72, "injured"),
    ],
)
def test_a_block_of_recovering_heals_one_step(game, burn, before, activity, hours, after):
    game.adjust("Ada", add=before)
    burn.declare("Ada", activity, hours=hours)
    burn.end()
    assert game.party.conditions["Ada"] == after


@pytest.mark.parametrize(
    ("conditions", "state", "remove"),
    [
        (["wounded", "taken out"], "taken out", "taken out"),
        (["wounded", "fatigued"], "helpless", "fatigued"),
    ],
)
def test_the_end_names_whoever_still_makes_no_tests(game, burn, conditions, state, remove):
    game.adjust("Ada", add=conditions)
    card = html.unescape(burn.end()._repr_html_())
    assert f"Ada is still {state}. If that is over, use adjust('Ada', remove={remove!r})." in card
    game.adjust("Bo", add="dying")
    assert "Bo is still" not in card + burn.preview()._repr_html_()


def test_it_cannot_end_with_a_test_unresolved_unless_that_is_dropped(game, burn, refused):
    burn.declare("Bo", "fixing", target="Tern", test="Engineering 11")
    refused("test unresolved: 'Bo: Making or Fixing", burn.end)
    burn.end(drop=True)
    assert burn.activities.status.tolist() == ["dropped"]
    assert game.assets.flaws["Tern"] == "Sticky airlock"


def test_the_preview_changes_nothing_and_is_what_the_end_does(game, burn):
    game.adjust("Ada", fortune=10, add="wounded")
    burn.paste("Ada: recovering 16h\nBo: fixing Tern")
    tables = lambda: (game.party, game.assets, game.activities, game.journal)  # noqa: E731
    before, fortune, neglect = tables(), burn.fortune, burn.neglect
    assert "16 h is 2 blocks × (10 + level 2) = 24" in burn.preview()._repr_html_()
    assert all(map(pd.DataFrame.equals, before, tables()))
    burn.end()
    assert burn.fortune.equals(fortune)
    assert burn.neglect.equals(neglect)
    game.undo()
    assert all(map(pd.DataFrame.equals, before, tables()))


def test_a_retired_character_gains_nothing_and_neglects_nothing(game, burn):
    game.retire("Cy")
    burn.end()
    assert "Cy" not in {*burn.fortune.character, *burn.neglect.who, *burn.hours.character}


def test_neglect_is_flagged_after_two_interludes_in_a_row_and_nothing_is_applied(game):
    game.adventure.add(gm.Asset("Locket", needs_maintenance=False))
    game.retire("Cy")
    weeks = ["Ada: working", "Ada: upkeep\nBo: working", "Ada: upkeep\nBo: maintenance"]
    flagged = []
    for number, text in enumerate(weeks):
        week = game.interlude(f"Week {number}", days=7)
        week.paste(text)
        week.end()
        flagged.append(
            set(
                week.neglect.query("flagged").apply(
                    lambda r: (r.who, r.priority), axis=1, result_type="reduce"
                )
            )
        )
    assert flagged == [
        set(),
        {("Tern", "Maintenance"), ("Bo", "Upkeep")},
        {("Ada", "Working"), ("Bo", "Upkeep")},
    ]
    assert game.assets.flaws["Tern"] == "Sticky airlock"


def test_one_call_applies_a_consequence_and_the_table_lists_it(game, burn, refused):
    game.adventure.house_rules = {"neglect_after": 1}
    assert burn.end().neglected == ["Tern", "Ada", "Bo", "Cy"]
    game.consequence("tern", "flaw", "Bad air")
    game.consequence("Ada", "income", amount=2)
    game.consequence("Bo", "creditors", "the yard wants paying")
    assert game.assets.flaws["Tern"] == "Sticky airlock, Bad air"
    assert game.party.income["Ada"] == 1
    assert burn.neglect.groupby("who").consequence.first().dropna().to_dict() == {
        "Tern": "New Flaw: Bad air",
        "Ada": "Income goes from 3 to 1",
        "Bo": "Creditors call: the yard wants paying",
    }
    refused("No character named 'Tern'", game.consequence, "Tern", "income")
    refused("has no name", game.consequence, "Tern", "flaw")
    refused("already", game.consequence, "Tern", "flaw", "bad air")


@pytest.mark.parametrize("table", ["activities", "hours", "fortune", "projects", "neglect"])
def test_a_table_has_the_same_types_empty_or_full_and_none_is_object(game, table):
    empty = getattr(game.interludes, table)
    burn = game.interlude("Burn", hours=72)
    burn.declare(["Ada", "Bo"], "Training", test="Art 9", threshold=20)
    burn.declare("Cy", "Working")
    burn.resolve()
    burn.end()
    full = getattr(game.interludes, table)
    assert (len(empty), full.empty) == (0, False)
    assert empty.dtypes.astype(str).equals(full.dtypes.astype(str))
    # Before pandas 3, text has no dtype of its own.
    assert "object" not in set(full.dtypes.astype(str)) or pd.__version__ < "3"
    assert full.equals(getattr(burn, table))


def test_hours_pivot_by_interlude_in_the_order_played(game):
    for name in ("Out", "Back"):
        game.interlude(name, hours=24).declare(["Ada", "Bo"], "Working", hours=len(name))
    table = game.activities.pivot_table("hours", "character", "interlude", aggfunc="sum")
    assert table.to_numpy().tolist() == [[3, 4], [3, 4]]
