"""A small adventure with a clock, for the tests of time, talks and privacy."""

import gmkit as gm

MISS, HIT = [1, 1, 2], [6, 5, 4]
WIN, LOSE = {"dice": HIT, "resist_dice": MISS}, {"dice": MISS, "resist_dice": HIT}


def adventure():
    trail = gm.Trail("The vault")
    trail.lead("Lobby", text="Marble.")
    trail.lead("Door", test="Security TN 11", takes="15m", on_miss="Alarm", text="It opens.")
    trail.lead("Valve", takes="2h")
    trail.lead("Tank", after="Lobby")
    trail.lead("Guards", reserve=True, text="Two guards.")
    trail.clue("Orders", after="Lobby", focus="Security", test="Searching TN 11", text="Sell.")
    trail.clue("Carbon copy", after="Lobby", same_as="Orders")
    trail.clue("Silk", after="Lobby", chance="60%", tries=2, on_miss="Alarm")
    trail.clue("Safe", after="Lobby", test="Security TN 11", threshold=8, text="Gold.")
    held = {"after": "Lobby", "npc": "Wick Oru", "attitude": "friendly"}
    trail.clue("Rumor", **held, sway="Intimidation", takes="10m", on_miss="Alarm", text="Psst.")
    trail.clue("Diary", **held, test="Searching TN 11")
    trail.reveal("Truth", after=["Orders", "Silk"], needs=1, takes="5m")
    return gm.Adventure(
        "Heist",
        starts="08:00",
        lead_takes="1h",
        trails=trail,
        party=[
            gm.Character("Ada Voss", perception=3, intelligence=1),
            gm.Character("Bo", intelligence=3, focuses="Security"),
            gm.Character("Cy", communication=2),
        ],
        npcs=gm.NPC("Wick Oru", attitude="neutral"),
        events=[
            gm.Event("Flush", at="20:00", unless="Valve", closes="Tank", text="The pipes roar."),
            gm.Event("Men", after="Orders", delay="2h", springs="Guards", notes="Dray pays."),
            gm.Event("Alarm", ticks=2, retires="Wick Oru"),
            gm.Event("Lockdown", after="Alarm"),
        ],
    )


def game(path=None, **options):
    return gm.Campaign(adventure(), path, **{"replay": False, **options})
