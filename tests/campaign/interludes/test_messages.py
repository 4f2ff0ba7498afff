import pytest
from hypothesis import given
from hypothesis import strategies as st

import gmkit as gm

CLEAN = [
    ("Ada", "Working", 48),
    ("Ada", "Recovering", 16),
    ("Bo", "Researching", 8),
    ("Ada", "Researching", 8),
]
ADA, BO = "working 2 days, recovering 16h", "researching with Ada 8 hours"


@pytest.mark.parametrize(
    "text",
    [
        f"Ada: {ADA}\nbo: {BO}",
        f"\ufeff\r\n  ADA :{ADA}.  \r\n\r\n\r\nBo\uff1a\u00a0{BO}!\r\n",
        f"- Ada: {ADA}\n• Bo: {BO}",
        f"1. **Ada**: {ADA}\n2) **Bo:** _{BO}_",
        f"> Ada: {ADA}\n>\n> > * Bo: {BO}",
        f"“Ada: {ADA}”\n@Bo: “{BO}”",
        f"```\nAda: {ADA}\n```\n`Bo: {BO}` (edited)",
        f"kit_99 — Today at 7:42 PM\nAda: {ADA}\nSam — 12/25/2026 7:45\u202fPM\nBo: {BO}",
        f"[7:42 PM] kit_99: Ada: {ADA}\n[7:45 PM]Bo: {BO}",
        f"\u200e[25/12/2026, 19:42:10] Kit Lee: Ada: {ADA}\n25/12/2026, 19:45 - Sam: Bo: {BO}",
        f"[19:42] <kit> Ada: {ADA}\n<sam> Bo: {BO}",
        f"Kit, [25.12.2026 19:42]\nAda: {ADA}\n\nBo  7:45 PM\n{BO}",
        f"From: Kit <kit@example.com>\nSubject: Re: Burn\n\nAda: {ADA}\n\n"
        f"On Fri, Dec 25, 2026 at 7:42 PM Sam <sam@example.com> wrote:\n> Bo: {BO}",
        f"Ada:\n- working 2 days\n- recovering 16h\n\nBo:\n\n{BO}",
        f"Kit (Ada): {ADA} 👍\nBo (Sam): {BO}",
        f"Ada: working 2 days,\nrecovering 16h\nBo: {BO}",
        "Ada: work for two days and then recover (16 hrs)\nBo: 8h of research w/ @ada",
        "Ada: working 1 day and 24 hours; 16h recovering\nBo and Ada: Researching",
        "Ada: I’ll work 2 days and then I recover for 16 hours :)\nBo: I'm researching w Ada",
        "Ada: working 2 days, 16h recovering\nBo: researching 8h alongside Ada",
        "Ada: working 2 days and 16 hours of recovering\nBo: research along with Ada",
        "Ada: 1 day, 24h working, 16h recovering\nBo: researching with Ada",
        "Ada: working - 2d. Recovering: 16 H\nBo: researching, 8h, together with Ada",
    ],
)
def test_replies_as_people_send_them_give_the_same_as_clean_ones(burn, declared, text):
    assert burn.paste(text).refused == []
    assert declared(burn) == CLEAN
    assert burn.activities.target.isna().all()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("sounds good!", "does not start with a character's name"),
        ("Ada working until 8:30", "does not start"),
        ("Ada working", "does not start with a character's name"),
        ("Adda: working", "Did you mean 'Ada'"),
        ("Ada: wroking 8h", "Did you mean 'Working'"),
        ("Ada: working 8h, napping", "No activity named 'napping'"),
        ("Ada: working and napping", "not understood"),
        ("Ada: working out 8h", "not understood"),
        ("Ada: working 2", "not clear"),
        ("Ada: working 8-16h", "not clear"),
        ("Ada: working -8h", "not clear"),
        ("Ada: training 8 to 16 hours", "not clear"),
        ("Ada: training twenty four hours", "not clear"),
        ("Ada: training at least 8h", "not clear"),
        ("Ada: training working", "not understood"),
        ("Ada: relating with Clerk and Bo", "not understood"),
        ("Ada: working 8:30", "not clear"),
        ("Ada: working 0h", "Give from"),
        ("Ada: working 30 minutes", "not clear"),
        ("Ada: training 8h every day", "not clear"),
        ("Ada: working 8h a day", "Give the total"),
        ("Ada: recovering an hour a day", "Give the total"),
        ("Ada: working 8h, 16h", "Give the total"),
        ("Ada: training 8h x2", "not clear"),
        ("Ada: training 8h nightly", "not clear"),
        ("Ada: training two shifts", "not clear"),
        ("Ada: training for a while", "not clear"),
        ("Ada: training pistols recovering 8h", "not understood"),
        ("Ada: researching the logs (Bo helps)", "write 'with Bo'"),
        ("Ada: resting 16h", "Did you mean 'Recovering'"),
        ("Ada: repair the airlock", "Did you mean 'Fixing'"),
        ("Ada: training pistols 4h, training rifles 4h", "Training is declared twice for Ada"),
        ("Ada: researching for the rest of the trip", "not clear"),
        ("Ada: working 8h or 2 days", "more than one time"),
        ("Ada: training or working", "not definite"),
        ("Ada: researching 8h?", "not definite"),
        ("Ada: ~~working 8h~~", "No activity"),
        ("Ada: not working", "No activity"),
        ("Ada: working 8h, working 4h", "twice"),
        ("Ada: upkeep, working 3 days", "Ada has 72 hours left"),
        ("Ada: researching with Eve", "No partner named 'Eve'"),
        ("Ada: researching with Bo and Eve", "not understood"),
        ("Ada: chess (favored)", "second favored"),
        ("Ada: working " + "very " * 300, "characters long"),
    ],
)
def test_a_doubtful_line_is_listed_with_its_reason_and_none_of_it_counts(
    burn, declared, line, reason
):
    (fault,) = burn.paste(f"Cy: upkeep\n\n{line}").refused
    assert (fault["line"], fault["text"]) == (3, line.strip())
    assert reason in fault["reason"]
    assert declared(burn) == [("Cy", "Upkeep", 8)]


@pytest.mark.parametrize(
    ("says", "activity", "target", "hours"),
    [
        (
            "fixing the Tern’s sticky airlock 1.5 days",
            "Making or Fixing",
            "Tern: Sticky airlock",
            36,
        ),
        ("making or fixing Tern: sticky airlock", "Making or Fixing", "Tern: Sticky airlock", 8),
        ("making a drone 2,5h", "Making or Fixing", "drone", 2.5),
        ("maintenance on the tern half a day", "Maintenance", "Tern", 12),
        ("relating with the clerk 1d12h", "Relating", "Clerk", 36),
        ("researching “Dock 9 and its owner” 8h", "Researching", "Dock 9 and its owner", 8),
        ("working at the bar for a day", "Working", "at the bar", 24),
        ("researching the maintenance logs", "Researching", "the maintenance logs", 8),
        ("making a gift for Bo 1 day, 2 hours", "Making or Fixing", "gift for Bo", 26),
        ("favourite 1½ days", "Reading", None, 36),
    ],
)
def test_a_reply_may_name_what_it_is_about(burn, says, activity, target, hours):
    assert burn.paste(f"Ada: {says}").refused == []
    row = burn.activities.fillna({"target": ""}).iloc[0]
    assert (row.activity, row.target, row.hours) == (activity, target or "", hours)


def test_a_first_name_is_enough_unless_two_share_it():
    party = [gm.Character(name) for name in ("Zoë O’Neil", "Jo Ash", "Jo Birch", "R2_D2")]
    burn = gm.Campaign(gm.Adventure("A", party=party)).interlude("Burn", hours=8)
    entry = burn.paste("zoe\u0308: working with Jo Ash\nJo: upkeep\nR2\\_D2: upkeep")
    assert [fault["line"] for fault in entry.refused] == [2]
    assert burn.activities.character.tolist() == ["Zoë O’Neil", "Jo Ash", "R2_D2"]


def test_a_quoted_old_reply_does_not_override_the_new_one_above_it(burn, declared):
    quoted = "\n".join(f"> {line}" for line in str(burn.ask()).splitlines())
    burn.declare("Cy", "Upkeep")
    (fault,) = burn.paste(f"Ada: working 16h\n\n> Ada: working 2 days\n{quoted}").refused
    assert "quotation" in fault["reason"]
    assert declared(burn) == [("Cy", "Upkeep", 8), ("Ada", "Working", 16)]


@given(
    st.lists(
        st.sampled_from([*":,;.()\"'>*\n 8-&", "Ada", "with", "work", "fix", "8h", "and", "7:42"])
    )
)
def test_no_paste_raises_anything(scraps):
    game = gm.Campaign(gm.Adventure("A", party=gm.Character("Ada")))
    burn = game.interlude("Burn", hours=72)
    entry = burn.paste("Ada: " + " ".join(scraps))
    assert entry.understood >= len(burn.activities)


def test_a_player_who_guesses_a_steps_name_does_not_unlock_it(game, burn):
    burn.paste("Bo: researching The owner did it")
    burn.end()
    assert "found" not in set(game.steps.status)


def test_a_new_reply_keeps_the_test_that_the_gm_has_set(burn):
    burn.declare("Bo", "Researching", step="Papers", test="Research 15", threshold=10)
    burn.paste("Bo: researching with Ada 16h")
    row = burn.activities.iloc[0]
    assert (row.hours, row.partners, row.step, row.threshold) == (16, "Ada", "Papers", 10)


def test_messages_hold_no_note_target_number_threshold_attitude_or_unfound_step(game, burn):
    burn.declare("Bo", "Researching", target="Papers", test="Research 97", threshold=193)
    burn.declare("Ada", "Relating", target="Clerk")
    burn.declare("Cy", "Researching", step="Dock 9")
    sent = [burn.ask(), burn.report()]
    burn.resolve(note="They suspect nothing.")
    burn.end()
    text = "\n".join(map(str, [*sent, burn.report()]))
    for secret in ("Papers", "97", "193", "watching", "bugged", "suspect", "Neutral", "Manifest"):
        assert secret not in text
    assert "Dock 9" not in str(sent)
    assert "Found: Dock 9. Cold and empty." in text


def test_a_long_report_is_split_and_users_text_pings_nobody():
    party = [gm.Character(f"@everyone **{n}**", favored="<@&1> ||x||") for n in range(40)]
    game = gm.Campaign(gm.Adventure("A", party=party, assets=gm.Asset("@here")))
    burn = game.interlude("# @here", hours=8)
    burn.declare_all([{"who": who, "activity": "Training", "target": "`@here`"} for who in party])
    burn.end()
    sent = [*burn.ask(), *burn.report()]
    assert len(sent) > 3
    assert max(map(len, sent)) <= 2000
    for mark in ("@everyone", "@here", "<@&", "||", "**7**"):
        assert mark not in "".join(sent)
