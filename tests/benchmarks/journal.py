"""What opening a campaign, one more move and an undo cost as the journal grows.

python -m tests.benchmarks.journal
"""

import gc
import statistics
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import gmkit as gm

SIZES = (2_000, 20_000)
SAMPLE = Path(__file__).parents[2] / "notebooks" / "short-water.yaml"
EVENING = (
    lambda game: game.test("Bex", "Searching TN 13"),
    lambda game: game.damage("Tavi", 8),
    lambda game: game.adjust("Tavi", fortune=18),
    lambda game: game.note("They argue about the clamp."),
    lambda game: game.grant("The Dry Cup"),
    lambda game: game.undo(),
)


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def played(adventure, path, size):
    game = gm.Campaign(adventure, path, seed=1)
    game.session("1")
    for move in islice(cycle(EVENING), size - 1):
        move(game)
    return path


def measure(folder):
    """The sizes take turns, so that a machine whose speed drifts favors neither."""
    adventure = gm.load(SAMPLE)
    paths = [played(adventure, folder / f"{size}.gmkit", size) for size in SIZES]
    megabytes = [path.stat().st_size / 1e6 for path in paths]
    openings, moves, undos = ([[] for _ in paths] for _ in range(3))
    for _ in range(21):
        for path, times in zip(paths, openings, strict=True):
            gc.collect()  # As after a restart, no earlier campaign is left to be cleared away.
            times.append(milliseconds(gm.Campaign, adventure, path))
    games = [gm.Campaign(adventure, path, seed=1) for path in paths]
    for game in games:
        game.session("2")
    for _ in range(200):
        for place, game in enumerate(games):
            moves[place].append(milliseconds(EVENING[0], game))
            undos[place].append(milliseconds(game.undo))
    medians = (map(statistics.median, each) for each in (openings, moves, undos))
    return zip(SIZES, megabytes, *medians, strict=True)


if __name__ == "__main__":
    print("| Entries | File | Opening | One more move | One more undo |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for row in measure(Path(folder)):
            print("| {:,} | {:.1f} MB | {:.0f} ms | {:.1f} ms | {:.1f} ms |".format(*row))
