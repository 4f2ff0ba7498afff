"""The calls that made everything.gmkit, with every move of format 1. This file never changes."""

import pandas as pd

HIT, MISS, DOUBLES = [6, 5, 4], [1, 2, 1], [5, 5, 5]
WORK = pd.DataFrame({"character": ["Bo"], "activity": ["Upkeep"], "hours": [8]})

TRAIL = [
    lambda game: game.session("1"),
    lambda game: game.investigate("Dock"),
    lambda game: game.investigate("Manifest", by="Ada", dice=[2, 2, 3]),
    lambda game: game.spend_fortune(),
    lambda game: game.investigate("Camera", only="Bo", note="In secret"),
    lambda game: game.grant("Warehouse"),
    lambda game: game.investigate("Ledger", dice=DOUBLES),
    lambda game: game.stunt("Lucky Find", points=2),
    lambda game: game.rule_out("Alley"),
    lambda game: game.reveal("The owner did it"),
    lambda game: game.note("They bribed the clerk.", public=True),
    lambda game: game.grant("Thugs"),
    lambda game: game.undo(),
]
SCENES = [
    lambda game: game.test("Bo", "Perception TN 11", dice=MISS),
    lambda game: game.overrule(success=True),
    lambda game: game.opposed_test("Ada", "Stealth", "Clerk", resist="Seeing"),
    lambda game: game.spot("Bo", "Breach", dice=MISS),
    lambda game: game.expose(["Ada", "Bo"], "Breach"),
    lambda game: game.leave("Ada", "Breach"),
    lambda game: game.expose("Bo", "Breach", dice=[2, 2], resist_dice=HIT),
    lambda game: game.end_hazard("Breach"),
    lambda game: game.overcome("Breach"),
    lambda game: game.set_churn(9),
    lambda game: game.damage("Ada", "2d6", dice=[3, 4]),
    lambda game: game.breather("Bo"),
    lambda game: game.adjust("Bo", fortune=7, add="injured"),
    lambda game: game.project("Patch", test="Engineering TN 11", threshold=15, deadline=5),
    lambda game: game.project("Patch").work("Bo", dice=HIT),
    lambda game: game.project("Patch").adjust(threshold=20),
    lambda game: game.project("Patch").abandon(),
]
SOCIAL = [
    lambda game: game.meet("Owner", by="Ada", reputation="offends", dice=[3, 3, 3]),
    lambda game: game.interact("Ada", "Owner", "Bargaining"),
    lambda game: game.interaction("Clerk", attitude="very friendly"),
    lambda game: game.interaction("Clerk").attempt("Ada", dice=HIT, resist_dice=MISS),
    lambda game: game.interaction("Clerk").gift(),
    lambda game: game.interaction("Clerk").setback(),
    lambda game: game.interaction("Clerk").grand_gesture(test="Performing TN 11", deadline=8),
    lambda game: game.interaction("Clerk").abandon(),
    lambda game: game.retire("Owner"),
    lambda game: game.retire("Bo"),
    lambda game: game.rejoin("Bo"),
]
INTERLUDE = [
    lambda game: game.session("2"),
    lambda game: game.interlude("Burn", days=3),
    lambda game: game.interlude("Burn").declare("Ada", "Making or Fixing", target="Leaky seals"),
    lambda game: game.interlude("Burn").declare("Ada", "Researching", step="Ledger", hours=16),
    lambda game: game.interlude("Burn").declare_all(WORK),
    lambda game: game.interlude("Burn").paste("bo: recovering 16h, working 8h\nada: relating 8h"),
    lambda game: game.interlude("Burn").withdraw("Bo", "Working"),
    lambda game: game.interlude("Burn").drop("Ada", "Relating"),
    lambda game: game.interlude("Burn").resolve(),
    lambda game: game.interlude("Burn").end(),
    lambda game: game.consequence("Ada", "income"),
    lambda game: game.damage("Bo", 6),
]
AIM_TEN = [
    lambda game: game.encounter("Ford", ["Ash", "Birch"]),
    lambda game: game.encounter("Ford").say("Ash", "We are lost.", lie=True),
    lambda game: game.encounter("Ford").join("Wolf"),
    lambda game: game.encounter("Ford").reorder(),
    lambda game: game.encounter("Ford").use("Ash", "Lunge", on="Wolf", force=True),
    lambda game: game.encounter("Ford").trigger("Ash", "Flinch"),
    lambda game: game.encounter("Ford").resolve("Ash", "Flinch"),
    lambda game: game.encounter("Ford").end_turn(),
    lambda game: game.encounter("Ford").attempt("Birch", pool=2, target=7),
    lambda game: game.encounter("Ford").contest("Ash", "Wolf"),
    lambda game: game.encounter("Ford").fight_or_flight("Ash", 1),
    lambda game: game.encounter("Ford").calm(),
    lambda game: game.encounter("Ford").set_side("Wolf", "foe"),
    lambda game: game.encounter("Ford").leave("Wolf"),
    lambda game: game.encounter("Ford").set_by_post(),
    lambda game: game.encounter("Ford").post("Birch", "I wade in.", say="Follow me."),
    lambda game: game.encounter("Ford").answer("The water is cold.", force=True),
    lambda game: game.encounter("Ford").end(),
    lambda game: game.rest("Camp"),
    lambda game: game.encounter("Camp").swap("Ash", active="Dream", latent="Flinch"),
]
SCRIPTS = (TRAIL, SCENES, SOCIAL, INTERLUDE, AIM_TEN)
