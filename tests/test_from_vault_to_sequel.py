"""One whole campaign, from a vault and Foundry actors to a sequel.

It uses the public API and the command alone, since CI also runs it against an installed wheel.
"""

import json
import subprocess
import sysconfig
from pathlib import Path

import pytest

import gmkit as gm

VAULT = {
    "The dark relay.md": "---\ntype: adventure\nstarts: 08:00\nlead_takes: 1h\n---\n",
    "Places/The dish.md": (
        "## Read aloud\nIt points at nothing.\n\n## Notes\nThe son sleeps here.\n\n"
        "## Clues\n- [[Cut cable]]\n- [[Boot prints]]\n"
    ),
    "Places/The canteen.md": "## Read aloud\nIt smells of yeast.\n\n## Clues\n- [[A bar tab]]\n",
    "Places/The shed.md": "---\npeople: Tough\n---\n## Clues\n- [[Bolt cutters]]\n",
    "Clues/Cut cable.md": (
        "---\ntest: TN 11 Perception (Searching) test\npoints_to: '[[The shed]]'\n---\n"
        "## Read aloud\nA clean cut. %%He practiced.%%\n"
    ),
    "Clues/Boot prints.md": "---\nchance: 50%\npoints_to: '[[The shed]]'\n---\n",
    "Clues/A bar tab.md": "## Read aloud\nSomeone owes a month.\n",
    "Clues/Bolt cutters.md": "## Read aloud\nThey are still bright.\n",
    "Reveals/The son did it.md": "## Clues\n- [[Bolt cutters]]\n",
    "NPCs/Tough.md": (
        "---\nknown_as: A big shape\nfortune: 4\nattacks: Wrench +3 1d6+2\n---\nPaid by the son.\n"
    ),
    "Events/The shuttle.md": (
        "---\nat: 11:00\ncloses: '[[Boot prints]]'\n---\n## Read aloud\nEngines shake the dust.\n"
    ),
}
SECRETS = ["sleeps here", "practiced", "Paid by", "Boot prints", "The shuttle", "Tough"]


def actor(name, **ratings):
    abilities = {key: {"rating": value} for key, value in ratings.items()}
    attributes = {"level": {"value": 2}, "fortune": {"max": 20}}
    system = {"abilities": abilities, "attributes": attributes}
    return json.dumps({"name": name, "type": "character", "system": system, "items": []})


ACTORS = {"ada.json": actor("Ada Venn", perception=2), "bo.json": actor("Bo Lin", fighting=2)}


def command(*words):
    program = Path(sysconfig.get_path("scripts")) / "gmkit"
    done = subprocess.run([program, *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def first_evening(game):
    game.session("1")
    game.split("Ada")
    game.investigate("The dish")
    game.investigate("Cut cable", dice=[5, 4, 3])
    game.split("Bo")
    game.investigate("The canteen", takes="2h")
    game.improvise(gm.NPC("Bartender", text="She never blinks."))
    game.meet("Bartender", attitude="open")
    game.investigate("A bar tab")


def second_evening(game):
    game.session("2")
    game.regroup()
    assert game.investigate("The shed").due == ["The shuttle"]
    game.event("The shuttle").happen()
    fight = game.fight("The shed", foes={"Tough": 2}, initiative={"Ada": 5, "Bo": 9, "Tough": 7})
    fight.attack("Bo", "Tough 1", weapon="Chair +2 2d6", dice=[6, 5, 4], damage_dice=[3, 3])
    fight.next()
    fight.attack("Tough 2", "Ada", dice=[6, 5, 4], damage_dice=[6])
    fight.end()
    game.investigate("Bolt cutters")
    game.reveal("The son did it")
    rest = game.interlude("The long night", hours=12)
    rest.paste("Ada: works as a bouncer 8h")
    rest.end()


def page(game, **keys):
    game.handout("players.html", **keys)
    return Path("players.html").read_text(encoding="utf-8")


def test_a_campaign_from_a_vault_to_a_sequel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, files in (("vault", VAULT), ("actors", ACTORS)):
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")

    def opened(path):
        return gm.Campaign(gm.load("vault"), path, party=gm.load_party("actors"))

    # Ada passes 160 throws in 216, and the prints are the second way to the shed.
    trial = json.loads(command("playtest", "vault", "--party", "actors", "--json"))
    assert trial["solved"] == pytest.approx(1 - (56 / 216) * 0.5, abs=0.02)

    first_evening(game := opened("crew.gmkit"))
    assert "A clean cut." in page(game, player="Ada")
    assert "A clean cut." not in page(game, player="Bo") + page(game)
    assert "The shed" in game.brief()._repr_html_()
    played = len(game.journal)

    first_evening(game := opened("crew.gmkit"))
    assert len(game.journal) == played
    second_evening(game)
    assert (str(game.clock), game.steps.status["Boot prints"]) == ("Day 1, 23:00", "lost")
    assert game.party.fortune.to_dict() == {"Ada Venn": 20 - 8 + 7, "Bo Lin": 20}
    told = [
        "A clean cut.",
        "Someone owes a month.",
        "never blinks",
        "Engines shake",
        "still bright",
    ]
    assert [each for each in told + SECRETS if each in page(game)] == told

    summaries = game.journal.summary
    Path("crew.gmkit").write_bytes(Path("crew.gmkit").read_bytes()[:-100])
    with pytest.raises(gm.GmkitError, match="recover"):
        opened("crew.gmkit")
    command("recover", "crew.gmkit", "-o", "mended.gmkit")
    assert opened("mended.gmkit").journal.summary.equals(summaries)

    trail = gm.Trail("Where is he now?")
    trail.lead("The dish", text="Someone has mended it.")
    sequel = gm.Adventure("The loud relay", party=gm.load_party("actors"), trails=trail)
    with pytest.warns(gm.GmkitWarning, match="sequel"):
        later = gm.Campaign(sequel, "mended.gmkit")
    assert (later.party.fortune["Ada Venn"], later.clock.hours) == (19, 0)
    assert later.steps.status.to_dict() == {"The dish": "open"}
    assert [each for each in [*told, *SECRETS, "has mended"] if each in page(later)] == told
