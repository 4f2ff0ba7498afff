"""Valid files that do not say what their writer meant."""

import json

import gmkit as gm


def test_json_may_write_an_emoji_as_two_escapes(sample, read):
    assert sample("emoji.json").trails[0].steps[0].name == "Dock 🚀"
    title = "\\ud83d\\ude80 \\🚀"
    assert read("a.json", json.dumps({"title": title}, indent="\t")).title == title


def test_names_with_commas_and_no_brackets_get_a_warning(sample, read):
    assert len(sample("party-commas.yaml").party) == 1
    assert "line 2" in read.said
    assert "For 3, write them in brackets: [Ada, Bo, Cy]" in read.said
    read("a.yaml", "title: T\nparty: 'Ada, the pilot'")
    assert read.said == ""


def test_keys_that_are_indented_into_a_text_get_a_warning_with_their_lines(sample, read):
    sample("notes-indented.yaml")
    assert "lines 8 and 13: 'notes: The clerk is the killer.' looks like a key" in read.said
    read("a.yaml", "title: T\ntext: |\n  Name: Ada\n  To: the owner\n  notes : none")
    assert read.said == ""


def test_an_actors_export_is_json_too(sample):
    scores = {"level": 2, "perception": 3, "intelligence": 1, "fortune": 20}
    assert sample("actor.json").party == [gm.Character("Orla Venn", **scores)]
