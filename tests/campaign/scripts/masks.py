import gmkit as gm

ADVENTURE = gm.Adventure(
    "The masque",
    party=gm.Character("Ada"),
    npcs=gm.NPC("Osric Dray", known_as="The man in gray", text="Dray is thin.", attitude="neutral"),
    creatures=gm.aimten.Creature("Vex", side="foe", known_as="The shape"),
)

SCRIPTS = (
    [
        lambda game: game.meet("Osric Dray"),
        lambda game: game.retire("Osric Dray", secret=True),
        lambda game: game.unmask("The man in gray"),
        lambda game: game.retire("Osric Dray"),
    ],
    [lambda game: game.unmask("Vex")],
)
