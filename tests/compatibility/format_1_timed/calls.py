"""The calls that made timed.gmkit. This file never changes."""

import gmkit as gm

HIT, MISS = [6, 5, 4], [1, 2, 1]

CALLS = [
    lambda game: game.session("Frist"),
    lambda game: game.session("First", was="Frist"),
    lambda game: game.investigate("Deck"),
    lambda game: game.meet("Osric Dray", dice=[3, 3, 4]),
    lambda game: game.miss("Silk"),
    lambda game: game.investigate("Silk", dice=[99]),
    lambda game: game.split("Ada"),
    lambda game: game.investigate("Orders", takes="20m"),
    lambda game: game.split("Bo"),
    lambda game: game.investigate("Door", dice=MISS),
    lambda game: game.interact(
        "Bo", "Wick", "Intimidation", step="Rumor", only="Bo", dice=HIT, resist_dice=MISS
    ),
    lambda game: game.regroup(),
    lambda game: game.note("The clerk limps."),
    lambda game: game.share_note(13, only="Ada"),
    lambda game: game.improvise(gm.NPC("Bartender", text="She never blinks.")),
    lambda game: game.improvise(gm.Hazard("Wire", "minor")),
    lambda game: game.improvise(gm.Event("Raid", at="23:00")),
    lambda game: game.improvise(clue="Wet boot", after="Deck", to="Tank", found=True),
    lambda game: game.forget("Wet boot"),
    lambda game: game.wait("2h"),
    lambda game: game.event("Men").happen(),
    lambda game: game.event("Alarm").tick(),
    lambda game: game.event("Alarm").happen(),
    lambda game: game.event("Dawn").avert(),
    lambda game: game.event("Flush").delay("1h"),
    lambda game: game.clock.set("21:00"),
    lambda game: game.event("Flush").happen(),
    lambda game: game.unmask("Vex"),
    lambda game: game.expose("Bo", "Siren"),
    lambda game: game.expose("Bo", "moderate", dice=[1, 2]),
    lambda game: game.fight(
        "Ambush", foes={"Tough": 2}, initiative={"Ada": 20, "Bo": 19, "Tough": 5}
    ),
    lambda game: game.fight("Ambush").initiative("Tough 2", before="Tough 1"),
    lambda game: game.fight("Ambush").aim(),
    lambda game: game.fight("Ambush").attack("Ada", "Tough 1", dice=[5, 5, 4], damage_dice=[4, 2]),
    lambda game: game.fight("Ambush").stunt("Vicious Blow", dice=[3]),
    lambda game: game.fight("Ambush").next(),
    lambda game: game.fight("Ambush").defend(),
    lambda game: game.fight("Ambush").pause(),
    lambda game: game.fight("Ambush").resume(),
    lambda game: game.fight("Ambush").join("Bartender", side="party"),
    lambda game: game.adjust("Bartender", add="dying"),
    lambda game: game.fight("Ambush").leave("Tough 2"),
    lambda game: game.fight("Ambush").first_aid("Bartender"),
    lambda game: game.fight("Ambush").end(),
    lambda game: game.fight("Ambush").breather(),
]
