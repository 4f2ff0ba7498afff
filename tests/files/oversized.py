"""Files that are past a limit: how to make each, and words that its refusal must have."""

import io
import json
import zipfile

import openpyxl

OVER = 20_001
HEAD = "title: T\ntrails:\n- name: T\n  steps:\n"
LONG = "word " * 160


def lines(head, line, count=OVER, tail=""):
    return (head + "".join(line.format(n=n, m=n + 1) for n in range(count)) + tail).encode()


def aliases(leaf):
    rows = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(9))
    return f"title: T\na0: &a0 {leaf}\n{''.join(rows)}".encode()


def workbook(rows, part="xl/worksheets/sheet1.xml"):
    """An empty workbook, with these rows of XML in its sheet."""
    empty, filled = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(empty)
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(filled, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            content = old.read(name)
            if name == part:
                content = content.replace(b"<sheetData></sheetData>", b"<sheetData/>")
                content = content.replace(b"<sheetData/>", b"<sheetData>" + rows + b"</sheetData>")
            new.writestr(name, content)
    return filled.getvalue()


def cell(text):
    return f'<c t="inlineStr"><is><t>{text}</t></is></c>'


def canvas(cards, arrows=0, label=""):
    nodes = [{"id": str(n), "type": "text", "text": f"Step {n}"} for n in range(cards)]
    edges = [{"fromNode": "0", "toNode": "1", "label": label}] * arrows
    return json.dumps({"nodes": nodes, "edges": edges}).encode()


def notebook(text):
    cells = [{"cell_type": "code", "source": f"%%adventure\n{text.decode()}".splitlines(True)}]
    return json.dumps({"cells": cells}).encode()


def product(joint):
    return [joint.join(f"{side}{n}" for n in range(5000)) for side in "ab"]


def yaml_steps():
    step = "  - clue: S{m}\n    after: S{n}\n    test: Searching 13\n    text: " + LONG + "\n"
    return lines(HEAD, step)


STEPS, DEEP, LARGE = "20,000", "50 deep", "20 MB"
ENDINGS = ("yaml", "csv", "xlsx", "mmd", "md", "dot", "canvas", "ipynb")

OVERSIZED = {f"large.{ending}": (lambda: b"a" * 20_000_001, LARGE) for ending in ENDINGS} | {
    "steps.yaml": (yaml_steps, STEPS),
    "capitals.yaml": (lambda: lines(HEAD.title(), "  - Lead: S{n}\n"), STEPS),
    "deep.yaml": (lambda: b"title: " + b"[" * 19_000_000, DEEP),
    "indented.yaml": (lambda: b"- " * 9_000_000, DEEP),
    "aliases.yaml": (lambda: aliases("x"), LARGE),
    "long-aliases.yaml": (lambda: aliases("x" * 1_000_000), LARGE),
    "values.yaml": (lambda: b"title: [" + b"a," * 9_000_000 + b"]", "values"),
    "steps.csv": (lambda: lines("Step,After,Test,Text\n", f"S{{m}},S{{n}},Art 9,{LONG}\n"), STEPS),
    "rows.csv": (lambda: lines("Step\n", "S{n}\n", 2_000_000), STEPS),
    "cells.csv": (lambda: b"Name,Level" + b"," * 19_000_000, "cells"),
    "unpacked.xlsx": (lambda: workbook(b" " * 100_000_000), LARGE),
    "steps.xlsx": (
        lambda: workbook(lines(f"<row>{cell('Step')}</row>", f"<row>{cell('S{n}') * 15}</row>")),
        STEPS,
    ),
    "far.xlsx": (lambda: workbook(b'<row r="900000000"><c><v>1</v></c></row>'), "cells"),
    "wide.xlsx": (lambda: workbook(b"<row>" + b"<c/>" * 4_000_000 + b"</row>"), "cells"),
    "deep.xlsx": (lambda: workbook(b"<a>" * 2_000_000 + b"</a>" * 2_000_000), DEEP),
    "steps.mmd": (lambda: lines("graph LR\n", f'a{{n}}["{LONG}"] --> a{{m}}\n'), STEPS),
    "clues.mmd": (lambda: lines("graph LR\n", "a -->|Clue {n}| b\n", 500_000), STEPS),
    "arrows.mmd": (lambda: "graph LR\n{} --> {}".format(*product(" & ")).encode(), "arrows"),
    "deep.mmd": (lambda: lines("graph LR\n", "subgraph g{n}\n", 500_000), DEEP),
    "charts.md": (lambda: lines("", "```mermaid\ngraph LR\na{n}\n```\n", 400_000), STEPS),
    "steps.dot": (lambda: lines("digraph {", f'a{{n}} [label="{LONG}"]\n', tail="}"), STEPS),
    "clues.dot": (lambda: lines("digraph { edge [label=x]\n", "a -> b\n", tail="}"), STEPS),
    "arrows.dot": (
        lambda: "digraph {{ {{{}}} -> {{{}}} }}".format(*product(" ")).encode(),
        "arrows",
    ),
    "lists.dot": (lambda: "digraph {{ {} -> {} }}".format(*product(",")).encode(), "arrows"),
    "named.dot": (
        lambda: lines("digraph { subgraph s {", "a{n} ", 5000, "} -> subgraph s {} }"),
        "arrows",
    ),
    "graphs.dot": (lambda: lines("", "digraph {{ a{n} }}\n"), STEPS),
    "deep.dot": (lambda: b"digraph " + b"{" * 19_000_000, DEEP),
    "steps.canvas": (lambda: canvas(300_000), STEPS),
    "clues.canvas": (lambda: canvas(2, OVER, "Ledger"), STEPS),
    "arrows.canvas": (lambda: canvas(2, 300_000), "arrows"),
    "deep.canvas": (lambda: b"[" * 19_000_000, DEEP),
    "lists.canvas": (lambda: b"[" + b"[]," * 6_000_000 + b"[]]", "lists"),
    "steps.ipynb": (lambda: notebook(yaml_steps()), STEPS),
    "aliases.ipynb": (lambda: notebook(aliases("x")), LARGE),
    "deep.ipynb": (lambda: b'{"cells": [], "metadata": ' + b"[" * 60 + b"]" * 60 + b"}", DEEP),
}
