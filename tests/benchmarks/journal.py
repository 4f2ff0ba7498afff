"""What opening a campaign, one more move and an undo cost as the journal grows.

python -m tests.benchmarks.journal
"""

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


def measure(size, folder):
    adventure, path = gm.load(SAMPLE), folder / f"{size}.gmkit"
    game = gm.Campaign(adventure, path, seed=1)
    game.session("1")
    for move in islice(cycle(EVENING), size - 1):
        move(game)
    opening = [milliseconds(gm.Campaign, adventure, path) for _ in range(5)]
    megabytes = path.stat().st_size / 1e6
    moves, undos = [], []
    for _ in range(200):
        moves.append(milliseconds(EVENING[0], game))
        undos.append(milliseconds(game.undo))
    return megabytes, *map(statistics.median, (opening, moves, undos))


if __name__ == "__main__":
    print("| Entries | File | Opening | One more move | One more undo |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            row = "| {:,} | {:.1f} MB | {:.0f} ms | {:.1f} ms | {:.1f} ms |"
            print(row.format(size, *measure(size, Path(folder))))
