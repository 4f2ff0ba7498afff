"""Real processes, killed and racing."""

import os
import random
import signal
import subprocess
import sys
import time

import pytest

import gmkit as gm

# Forking spares each of the 200 victims the time that Python takes to start.
VICTIMS = """
import os, sys
import gmkit as gm
adventure = gm.Adventure("A")
gm.Campaign(adventure).note("Warm up")
for line in sys.stdin:
    if os.fork() == 0:
        print("pid", os.getpid(), flush=True)
        game = gm.Campaign(adventure, line.strip(), replay=False)
        while True:
            os.write(1, b"%d\\n" % game.note("Move").number)
    os.wait()
    print("dead", flush=True)
"""

RACER = """
import sys
import gmkit as gm
game = gm.Campaign(gm.Adventure("A"), sys.argv[1])
for number in range(500):
    game.note(f"{sys.argv[2]} {number}")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_process_killed_at_any_moment_loses_no_move_that_it_showed(tmp_path):
    chance, shown_in_all = random.Random(10), 0
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", VICTIMS], **pipes) as parent:
        for turn in range(200):
            path = tmp_path / f"{turn // 10}.gmkit"
            print(path, file=parent.stdin, flush=True)
            pid = int(parent.stdout.readline().split()[1])
            # Most die in the middle of play, and the rest while they open or create the file.
            shown = [int(parent.stdout.readline())] if turn % 5 else []
            time.sleep(chance.uniform(0, 0.02))
            os.kill(pid, signal.SIGKILL)
            shown += map(int, iter(parent.stdout.readline, "dead\n"))
            assert set(shown) <= set(gm.Campaign(gm.Adventure("A"), path).journal.index)
            shown_in_all += len(shown)
    assert shown_in_all >= 160


def test_two_processes_making_500_moves_each_lose_none(tmp_path):
    path = tmp_path / "race.gmkit"
    racers = [subprocess.Popen([sys.executable, "-c", RACER, path, name]) for name in "ab"]
    assert [racer.wait() for racer in racers] == [0, 0]
    notes = list(gm.Campaign(gm.Adventure("A"), path).journal.summary)
    for name in "ab":
        assert [note for note in notes if note[0] == name] == [f"{name} {n}" for n in range(500)]
