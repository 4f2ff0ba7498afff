"""How long a vault takes to load, beside markdown-it-py's parse of the same notes.

Run it with `python -m tests.benchmarks.notes`. Times are the processor's, and for the smaller
vaults the best of three.
"""

import random
import tempfile
import time
import warnings
from pathlib import Path

from markdown_it import MarkdownIt

import gmkit as gm

WORDS = (
    "the",
    "a",
    "wet",
    "old",
    "reeve",
    "barge",
    "lantern",
    "rope",
    "waits",
    "*cold*",
    "of",
    "and",
)


def write_vault(folder, size):
    """A quarter each of places, clues, people, and reveals with notes of no kind."""
    rng, each = random.Random(1), size // 4

    def link(kind):
        return f"[[{kind} no {rng.randrange(each // 2 if kind == 'Truth' else each)}]]"

    def prose():
        return f"{' '.join(rng.choices(WORDS, k=40))} {link('Person')}."

    for n in range(each):
        body = f"> [!read-aloud]\n> {prose()}\n\n{prose()}\n\n## History\n{prose()}\n"
        notes = {
            f"Places/Place no {n}": f"---\ntakes: 1h\npeople: {link('Person')}\n---\n{body}"
            f"## Leads\n- {link('Place')}\n- {link('Place')}\n",
            f"Clues/Trace no {n}": f'---\nfound_in: "{link("Place")}"\nchance: 60%\n'
            f'points_to: "[[Truth no {n // 2}]]"\ntags: [act1]\n---\n{body}',
            f"NPCs/Person no {n}": f"---\nperception: 2\naliases: [P{n}]\n---\n{body}",
            f"Lore/Tale no {n}" if n % 2 else f"Revelations/Truth no {n // 2}": body,
        }
        for name, text in notes.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / f"{name}.md").write_text(text, encoding="utf-8")


def seconds(action):
    start = time.process_time()
    action()
    return time.process_time() - start


def measure(size):
    with tempfile.TemporaryDirectory() as folder:
        write_vault(Path(folder), size)
        texts = [each.read_text(encoding="utf-8") for each in Path(folder).rglob("*.md")]
        parser = MarkdownIt().enable("table")
        runs = [
            (
                seconds(lambda: gm.load(folder)),
                seconds(lambda: sum(len(parser.parse(t)) for t in texts)),
            )
            for _ in range(3 if size < 10_000 else 1)
        ]
    load, parse = map(min, zip(*runs, strict=True))
    print(f"{size:,} notes: load {load:.2f} s, parse {parse:.2f} s, {load / parse:.1f} times")
    return load


if __name__ == "__main__":
    warnings.simplefilter("ignore", gm.GmkitWarning)
    small, usual, largest = map(measure, (200, 2_000, 20_000))
    print(f"Ten times the notes: {usual / small:.1f} and {largest / usual:.1f} times as long")
