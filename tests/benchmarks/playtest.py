"""The playtest against real moves, and against itself on a trail ten times as long.

python -m tests.benchmarks.playtest
"""

import time
from pathlib import Path

import gmkit as gm
from tests.trails.playtest.by_moves import Table

ROOT = Path(__file__).parents[2]


def per_run(work, runs):
    """The best of three, in seconds of processor time."""
    times = []
    for _ in range(3):
        began = time.process_time()
        work(runs)
        times.append((time.process_time() - began) / runs)
    return min(times)


def time_in_moves(table):
    """Only the moves count, and not the work of choosing them. The campaign is in memory."""
    make, spent = table.game._make, []

    def timed(*args):
        began = time.process_time()
        entry = make(*args)
        spent.append(time.process_time() - began)
        return entry

    table.game._make = timed
    table.play()
    return sum(spent)


def main():
    sample = gm.load(ROOT / "notebooks/short-water.yaml")
    goal = sample.trails[0].goal
    quick = per_run(lambda runs: sample.playtest(runs=runs), 10_000)
    slow = sum(time_in_moves(Table(sample, goal, seed)) for seed in range(100)) / 100
    print(f"10,000 playtests of the sample: {quick * 10_000:.2f} s")
    print(f"One run through campaign moves: {slow * 1000:.0f} ms, {slow / quick:.0f} times as long")
    small, large = (gm.load(ROOT / f"tests/data/trails/acts-{size}.yaml") for size in (200, 2000))
    short = per_run(lambda runs: small.playtest(runs=runs), 1000)
    long = per_run(lambda runs: large.playtest(runs=runs), 1000)
    print(f"A run of 207 steps: {short * 1000:.2f} ms")
    print(f"A run of 2,007 steps: {long * 1000:.2f} ms, {long / short:.1f} times as long")


if __name__ == "__main__":
    main()
