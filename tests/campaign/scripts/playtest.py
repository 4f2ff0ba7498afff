def results(game):
    yield game.playtest(runs=5)
