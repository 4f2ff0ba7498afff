"""What the kernel spends on drawing the journal panel as the journal grows.

python -m tests.benchmarks.journal_panel
"""

import statistics

import gmkit as gm
from tests.benchmarks.journal import SIZES, milliseconds
from tests.panels import Hands


def measure(size):
    game = gm.Campaign(gm.Adventure("A long campaign"), replay=False)
    for day in range(size):
        game.note(f"They argue about the clamp on day {day}.")
    hands = Hands(game.screen("journal"))
    for search in ("", "no entry has these words"):
        hands.fill("Search", search)
        yield statistics.median(milliseconds(hands.screen.draw) for _ in range(50))


if __name__ == "__main__":
    print("| Entries | Drawing the panel | With a search that reads them all |\n|---|---|---|")
    for size in SIZES:
        print("| {:,} | {:.1f} ms | {:.1f} ms |".format(size, *measure(size)))
