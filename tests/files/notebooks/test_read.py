import json

import pytest

import gmkit as gm

CELL = "%%adventure\ntitle: Heist\nparty: [Ada]\n"
PYTHON = "import gmkit as gm\ntrail = gm.Trail('Heist')\ntrail.lead('Dock', text='007')"


def notebook(*sources):
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [{**code, "source": source.splitlines(keepends=True)} for source in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def test_a_notebook_is_read_from_its_cell_and_none_of_it_runs(read, tmp_path):
    mark = tmp_path / "ran"
    adventure = read("a.ipynb", notebook(f"open({str(mark)!r}, 'w')", f"\n{CELL}"))
    assert adventure == gm.Adventure("Heist", party=gm.Character("Ada"))
    assert not mark.exists()
    assert not read.said
    assert gm.load_party(tmp_path / "a.ipynb") == adventure.party


def test_the_cell_that_is_read_is_the_last_to_bind_adventure(read):
    cells = ("%%adventure side\ntitle: Side", CELL, CELL.replace("Heist", "Final"))
    assert read("a.ipynb", notebook(*cells)).title == "Final"
    assert "cell 3, not cells 1 and 2" in read.said


def test_prep_in_python_after_the_cell_is_reported_as_not_run(read):
    read("a.ipynb", notebook(CELL, "adventure.trails[0].clue('Key')"))
    assert "cell 2, which was not run" in read.said


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (notebook(PYTHON), "builds its adventure in Python, and was not run"),
        (notebook(PYTHON), "--run"),
        (notebook("gm.load('heist.yaml')"), "it loads 'heist.yaml'"),
        (notebook("1", f"{CELL}partty: []"), "a.ipynb, cell 2, line 4: No key named 'partty'"),
        ('{"worksheets": []}', "not a Jupyter notebook"),
    ],
)
def test_a_notebook_that_cannot_be_read_says_what_to_do(refusal, content, words):
    assert words in refusal("a.ipynb", content)


def test_a_run_ends_where_play_begins_and_leaves_the_folder_alone(read, tmp_path):
    play = (
        "game = gm.Campaign(gm.Adventure('One', trails=trail), 'a.gmkit')\ngame.handout('a.html')"
    )
    adventure = read("a.ipynb", notebook(PYTHON, play, "open('late', 'w')"), run=True)
    assert (adventure.title, adventure.trails[0]["Dock"].text) == ("One", "007")
    assert [path.name for path in tmp_path.iterdir()] == ["a.ipynb"]


def test_a_run_gathers_loose_trails_and_characters(read):
    adventure = read("a.ipynb", notebook(PYTHON, "crew = [gm.Character('Ada')]"), run=True)
    assert repr(adventure) == "Adventure('Heist': 1 character, 1 trail)"


def test_a_run_that_fails_names_the_cell(refusal):
    message = refusal("a.ipynb", notebook("1", "1 / 0"), run=True)
    assert message == "a.ipynb stopped at cell 2. ZeroDivisionError: division by zero"
