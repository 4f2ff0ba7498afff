import gmkit as gm

SCRIPTS = (
    [
        lambda game: game.improvise(gm.NPC("Bartender", communication=1)),
        lambda game: game.meet("Bartender", attitude="open"),
        lambda game: game.improvise(gm.Hazard("Loose wire", "minor")),
        lambda game: game.expose("Ada", "Loose wire", dice=[2]),
    ],
    [
        lambda game: game.improvise(clue="Wet boot", after="Dock", to="Warehouse", found=True),
        lambda game: game.improvise(lead="The bar", after="Wet boot", text="Loud."),
        lambda game: game.investigate("The bar"),
        lambda game: game.improvise(gm.Event("Raid", after="The bar", delay="1h")),
    ],
)
