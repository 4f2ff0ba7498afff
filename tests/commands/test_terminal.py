import io

import pytest

from gmkit.commands.terminal import say


@pytest.mark.parametrize(
    ("encoding", "printed"),
    [("cp1252", "Zoë -> ? …\n"), ("cp437", "Zoë -> ? ...\n"), ("utf-8", "Zoë → 港 …\n")],
)
@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_pipe_gets_what_its_code_page_can_hold(monkeypatch, stream, encoding, printed):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="")
    monkeypatch.setattr(f"sys.{stream}", pipe)
    say("Zoë → 港 …", err=stream == "stderr")
    assert pipe.buffer.getvalue().decode(encoding) == printed
