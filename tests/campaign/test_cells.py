"""Replay against a real kernel, asked as JupyterLab asks it."""

import pytest
from jupyter_client.manager import start_new_kernel

OPEN = """
import gmkit as gm
game = gm.Campaign(gm.Adventure("A", party=gm.Character("Ada")), {path!r})
"""
ROLL = "entry = game.test('Ada', 'Perception TN 11')"


class Kernel:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    def run(self, cell, code):
        """Run a cell, and return the numbers of the moves that stand."""
        wanted = {"standing": "' '.join(map(str, game.journal.index))"}
        content = {"code": code, "silent": False, "user_expressions": wanted}
        self.send("execute_request", content, {"cellId": cell})
        replies = iter(lambda: self.client.get_shell_msg(timeout=120), None)
        reply = next(each["content"] for each in replies if each["msg_type"] == "execute_reply")
        assert reply["status"] == "ok", reply
        return [
            *map(int, reply["user_expressions"]["standing"]["data"]["text/plain"][1:-1].split())
        ]

    def send(self, kind, content, metadata=None):
        self.client.shell_channel.send(self.client.session.msg(kind, content, metadata=metadata))

    def restart(self):
        self.manager.restart_kernel(now=True)
        self.client.wait_for_ready(timeout=120)


@pytest.fixture(scope="module")
def started():
    manager, client = start_new_kernel()
    yield Kernel(manager, client)
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def kernel(started, tmp_path):
    started.reopen = lambda: started.run("open", OPEN.format(path=str(tmp_path / "a.gmkit")))
    started.reopen()
    return started


def test_after_reopening_the_old_cell_replays_and_the_same_call_in_a_new_one_plays(kernel):
    assert kernel.run("a", ROLL) == [1]
    kernel.reopen()
    assert kernel.run("b", ROLL) == [1, 2]
    assert kernel.run("a", ROLL) == [1, 2]


def test_an_old_cell_run_during_a_later_game_session_does_not_play(kernel):
    kernel.run("one", "game.session('1')")
    kernel.run("a", ROLL)
    kernel.run("two", "game.session('2')")
    assert kernel.run("a", ROLL) == [1, 2, 3]


def test_a_new_undo_after_a_restart_works_and_the_old_one_replays(kernel):
    kernel.run("a", f"for _ in range(3): {ROLL}")
    assert kernel.run("old", "entry = game.undo()") == [1, 2]
    kernel.restart()
    kernel.reopen()
    assert kernel.run("new", "entry = game.undo()") == [1]
    assert kernel.run("old", "entry = game.undo()") == [1]


def test_a_gms_own_button_always_plays(kernel, tmp_path):
    code = f"""
import ipywidgets, pathlib
button = ipywidgets.Button()
button.on_click(lambda _: game.test('Ada', 'Perception TN 11'))
pathlib.Path({str(tmp_path / "id")!r}).write_text(button.model_id)
"""
    for standing in ([1, 2], [1, 2, 3, 4]):
        kernel.reopen()
        kernel.run("button", code)
        click = {"method": "custom", "content": {"event": "click"}}
        for _ in range(2):
            kernel.send("comm_msg", {"comm_id": (tmp_path / "id").read_text(), "data": click})
        assert kernel.run("look", "pass") == standing
