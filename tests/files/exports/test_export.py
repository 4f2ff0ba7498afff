import base64
import csv
import warnings
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import gmkit as gm
from gmkit import aimten
from tests.display.drawings import AWKWARD, cards, every_key, words

SAMPLE = Path(__file__).parents[3] / "notebooks" / "short-water.yaml"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def sample():
    return gm.load(SAMPLE)


def written(source, name, **options):
    return gm.export(source, name, **options).path.read_text(encoding="utf-8")


def page(source, **options):
    return BeautifulSoup(written(source, "sheet.html", **options), "html.parser")


def rows(source, **options):
    with gm.export(source, "t.csv", **options).path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def letters(text):
    return "".join(filter(str.isalpha, text))


def two_trails():
    trails = [gm.Trail("Theft"), gm.Trail("Murder")]
    trails[0].lead("Dock", test="Perception TN 11")
    trails[1].lead("Morgue")
    return gm.Adventure("Two", party=gm.Character("Ada"), trails=trails)


def test_the_gm_sheet_holds_every_name_text_note_and_picture(sample):
    sheet = page(sample)
    said = letters(sheet.get_text())
    things = (*sample.trails[0].steps, *sample.npcs, *sample.hazards, *sample.assets, *sample.party)
    for thing in things:
        assert all(letters(each) in said for each in (thing.name, thing.text, thing.notes))
    assert letters(sample.notes) in said
    assert len(sheet.select(".gmkit-card img")) == sum(bool(getattr(t, "image", 0)) for t in things)
    assert all(image["src"].startswith("data:") for image in sheet.select("img"))


def test_the_sheet_s_picture_has_the_party_s_odds():
    (image,) = page(two_trails(), trail="theft").select("img")
    svg = base64.b64decode(image["src"].partition(",")[2]).decode()
    assert words(cards(svg)["Dock"], "odds") == "50%"


def test_an_aim_ten_adventure_has_a_sheet_too():
    ash = aimten.Creature("Ash", agility=3, memories=aimten.Memory("Lunge", text="Leap first."))
    said = page(gm.Adventure("Duel", creatures=ash)).body.get_text(" ")
    assert all(each in said for each in ("Duel", "Creatures", "Ash", "Lunge", "Leap first."))
    assert "The party" not in said


def test_house_rules_are_on_the_sheet():
    adventure = gm.Adventure("Ours", house_rules={"churn": True, "social_tries": 2})
    assert "House rules: social tries: 2 · churn: yes" in page(adventure).get_text()


def test_exporting_a_trail_leaves_it_in_its_adventure():
    adventure = two_trails()
    adventure.trails[0].clue("Story", npc="Clerk")
    gm.export(adventure.trails[0], "theft.svg")
    adventure.add(gm.NPC("Clerk", complies_at="friendly"))
    assert "Friendly" in words(cards(written(adventure.trails[0], "theft.svg"))["Story"], "fact")


def test_a_campaign_s_picture_shows_where_play_stands():
    game = gm.Campaign(two_trails())
    game.grant("Dock")
    assert "found" in cards(written(game, "now.svg", trail="Theft"))["Dock"].get("class")


@pytest.mark.filterwarnings("ignore::gmkit.GmkitWarning")
@pytest.mark.parametrize("name", ["trail.mmd", "trail.md"])
def test_mermaid_reads_back_with_the_same_steps_tests_and_arrows(sample, name):
    gm.export(sample, name)
    trail, again = sample.trails[0], gm.load(name).trails[0]
    assert again.name == trail.name
    assert {(s.name, s.kind, s.test) for s in again.steps} == {
        (s.name, s.kind, s.test) for s in trail.steps
    }
    assert set(again.graph.edges) >= set(trail.graph.edges)


def test_mermaid_holds_no_notes_and_markdown_has_a_chart_for_each_trail():
    assert "Kept back" not in written(every_key(), "trail.mmd")
    assert written(two_trails(), "trails.md").count("```mermaid\n") == 2


@pytest.mark.parametrize("text", AWKWARD)
def test_users_text_stays_text_in_the_sheet_and_in_mermaid(text):
    trail = gm.Trail(text)
    trail.lead(text, text=text, notes=text)
    sheet = page(gm.Adventure(text, party=gm.Character(text), trails=trail))
    assert [each.string for each in sheet.select("h1, .name")] == [text] * 3
    assert not sheet.select("script, a, link, [onerror]")
    (box,) = written(trail, "trail.mmd").splitlines()[4:]
    label = box.strip().removeprefix('s1("Lead: ').partition("<br>")[0]
    assert not set(label.replace("<span></span>", "")) & set('"<>&`*$\\[]{}|%:')
    assert "#36;#36;" not in label


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "\r=1"])
def test_a_spreadsheet_is_given_no_formula_in_a_cell_a_heading_or_the_index(text):
    table = pd.DataFrame({text: [text]}, index=pd.Index([text], name="name"))
    assert rows(table) == [["name", f"'{text}"], [f"'{text}", f"'{text}"]]


def test_numbers_stay_numbers_and_text_is_quoted_and_marked_as_utf_8():
    table = pd.DataFrame({"a": ["Zoë;=1", None], "b": [-1, 2], "c": [Fraction(1, 8), None]})
    content = gm.export(table, "t.csv").path.read_bytes().decode()
    assert content == '\ufeff"a","b","c"\r\n"Zoë;=1",-1,0.125\r\n"",2,""\r\n'


def test_the_party_and_the_steps_read_back_the_same(sample):
    party = [*sample.party, gm.Character("=Zoë", strength=-1, notes="- one\n- two")]
    gm.export(gm.Adventure("Crew", party=party), "party.csv", table="Party")
    assert gm.load_party("party.csv") == party
    trail = every_key()
    trail.lead("Warehouse")
    trail.remove("Story")
    gm.export(trail, "steps.csv")
    assert gm.load("steps.csv").trails[0] == trail


@pytest.mark.parametrize("table", ["steps", "party", "journal", "activities", "events"])
def test_a_campaign_s_tables_are_its_dataframes(table):
    game = gm.Campaign(two_trails())
    game.note("Begun.")
    header, *body = rows(game, table=table)
    assert set(header) >= set(getattr(game, table).columns)
    assert len(body) == len(getattr(game, table))


def test_the_odds_are_a_table():
    header, row = rows(two_trails(), table="odds", trail="Theft")
    assert (row[0], row[header.index("odds")]) == ("Dock", "0.5")


@pytest.mark.parametrize(
    ("source", "name", "options", "message"),
    [
        (two_trails(), "two.pdf", {}, r"End its name in \.html"),
        (two_trails(), "two.svg", {}, "Choose 'Theft' or 'Murder'"),
        (two_trails(), "two.svg", {"trail": "Thef"}, "Did you mean 'Theft'"),
        (two_trails(), "two.csv", {"table": "hazard"}, "Did you mean 'hazards'"),
        (two_trails(), "two.html", {"table": "party"}, r"End its name in \.csv"),
        (two_trails(), "absent/two.csv", {}, "Cannot write"),
        (gm.Adventure("Bare"), "bare.svg", {}, "has no trail"),
        (pd.DataFrame(), "t.csv", {"table": "party"}, "written as it is"),
        ("two.yaml", "two.html", {}, "Give an adventure"),
    ],
)
def test_a_refusal_names_the_fix_and_writes_nothing(source, name, options, message):
    with pytest.raises(gm.GmkitError, match=message):
        gm.export(source, name, **options)
    assert not list(Path().iterdir())


def test_the_gm_sheet_never_takes_the_place_of_a_handout():
    game = gm.Campaign(two_trails())
    before = game.handout("players.html").path.read_bytes()
    with pytest.raises(gm.GmkitError, match="is a handout for players"):
        gm.export(game, "players.html")
    assert Path("players.html").read_bytes() == before


def test_the_steps_table_has_the_keys_of_time_and_chance_last_and_they_read_back():
    trail = gm.Trail("One")
    trail.lead("Dock", takes="2h", people="Clerk", text="Wet.", reserve=True)
    trail.clue("Silk", after="Dock", chance="60%")
    trail.clue("Story", after="Dock", npc="Clerk", sway=["Intimidation", "Deception"])
    trail.reveal("Fraud", after="Silk", optional=True)
    adventure = gm.Adventure("One night", trails=trail, npcs=gm.NPC("Clerk"))
    assert rows(adventure)[0] == [
        *("trail", "name", "kind", "after", "npc", "reserve", "text"),
        *("chance", "sway", "takes", "people", "optional"),
    ]
    with warnings.catch_warnings(action="ignore", category=gm.GmkitWarning):
        assert gm.load("t.csv").trails[0] == trail


def test_npcs_have_a_fortune_column_only_if_one_has_fortune():
    adventure = gm.Adventure("One night", npcs=gm.NPC("Clerk", wants="Lunch"))
    assert rows(adventure, table="npcs")[0][-2:] == ["willpower", "wants"]
    adventure.add(gm.NPC("Tough", fortune=8, attacks="Wrench +3 1d6+2"))
    assert rows(adventure, table="npcs")[0][-3:] == ["wants", "fortune", "attacks"]


@pytest.mark.parametrize("name", ["web.mmd", "web.md"])
def test_a_chart_that_mermaid_would_refuse_is_written_with_a_warning(name):
    trail = gm.Trail("Web")
    starts = [trail.lead(f"Start {n}").name for n in range(20)]
    for n in range(25):
        trail.lead(f"End {n}", after=starts)
    with warnings.catch_warnings(action="error"):
        gm.export(trail, name)
    trail.lead("One more", after="End 0")
    with pytest.warns(gm.GmkitWarning, match="'Web' has 501 arrows, and Mermaid draws at most 500"):
        assert written(trail, name).count("-->") == 501
