"""Rewriting a notebook's code so that it needs no adventure file and keeps no campaign."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate, count
from pathlib import Path

from gmkit.campaign.engine.moves import MOVES
from gmkit.errors import GmkitError
from gmkit.files.adventure_file.save import as_cell
from gmkit.files.loading import load
from gmkit.files.notebooks.read import MAGIC

_REHEARSAL = (
    "# A rehearsal: nothing is saved. To play for real, put a file name in place of the seed:\n"
    '# Campaign(adventure, "campaign.gmkit")\n'
)


def parse(code: str) -> ast.Module:
    """A cell's Python, with IPython's own lines passed over. Empty if it is not Python."""
    for text in (code, re.sub(r"(?m)^([ \t]*)(?:\w+ *= *)?[%!].*", r"\1pass", code)):
        try:
            return ast.parse(text)
        except (SyntaxError, ValueError):
            continue
    return ast.Module([], [])


class Packer:
    """Takes a notebook's code cells from the top, and learns their names as it goes."""

    def __init__(self, folder: Path, all_code: str) -> None:
        self._folder = folder
        self._imported: dict[str, str] = {}
        self._texts: dict[str, str] = {}
        self._saved: set[str] = set()
        names = (f"adventure_{n}" if n > 1 else "adventure" for n in count(1))
        self._spare = (n for n in names if not re.search(rf"(?<![\"'])\b{n}\b", all_code))

    def pack(self, code: str) -> list[str]:
        """The cells that take this one's place."""
        for node in ast.walk(parse(code)):
            self._learn(node)
        cells = filter(None, self._inlined(code))
        return [cell if MAGIC.match(cell) else self._rehearsed(cell) for cell in cells]

    def makes_moves(self, code: str) -> bool:
        """Whether a cell plays in a campaign that had a file."""
        return any(
            isinstance(node, ast.Attribute)
            and ast.unparse(node.value) in self._saved
            and node.attr in MOVES
            for node in ast.walk(parse(code))
        )

    def _learn(self, node: ast.AST) -> None:
        match node:
            case ast.Import(names):
                self._imported |= {each.asname or each.name: each.name for each in names}
            case ast.ImportFrom("gmkit", [ast.alias("*")]):
                self._imported |= {name: f"gmkit.{name}" for name in ("load", "Campaign")}
            case ast.ImportFrom(module, names):
                self._imported |= {n.asname or n.name: f"{module}.{n.name}" for n in names}
            case ast.Assign([ast.Name(name)], value) if text := self._text(value):
                self._texts[name] = text
            case ast.keyword("image", value) if text := self._text(value):
                if not text.startswith("data:"):
                    raise GmkitError(
                        f"It needs the picture {text!r}. Pictures are embedded only from YAML: "
                        "save the adventure with `adventure.save(...)`, and load that file."
                    )

    def _text(self, node: ast.expr | None) -> str | None:
        """The file name that an expression spells out, if it does."""
        match node:
            case ast.Constant(str(text)):
                return text
            case ast.Name(name):
                return self._texts.get(name)
            case ast.Call(function, [only]) if self._full_name(function) == "pathlib.Path":
                return self._text(only)
            case ast.BinOp(left, ast.Div(), right):
                folder, file = self._text(left), self._text(right)
                return folder and file and f"{folder}/{file}"
        return None

    def _full_name(self, node: ast.expr) -> str:
        if isinstance(node, ast.Attribute):
            return f"{self._full_name(node.value)}.{node.attr}"
        return self._imported.get(node.id, "") if isinstance(node, ast.Name) else ""

    def _calls(self, code: str, function: str) -> Iterator[tuple[ast.stmt, ast.Call]]:
        """Each call of one of gmkit's functions, with the top-level statement that holds it."""
        for statement in parse(code).body:
            calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
            for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
                if self._full_name(call.func) == f"gmkit.{function}":
                    yield statement, call

    def _rehearsed(self, code: str) -> str:
        """Every campaign loses its file, and gets a seed so that its dice repeat."""
        noted = 0
        for statement, call in reversed(list(self._calls(code, "Campaign"))):
            keys = {each.arg: each for each in call.keywords}
            saved = bool(call.args[1:] or keys.pop("path", None))
            if saved or "seed" not in keys:
                keys.setdefault("seed", ast.keyword("seed", ast.Constant(1)))
                before, after = _cut(code, call)
                rehearsal = ast.Call(call.func, call.args[:1], list(keys.values()))
                code = before + ast.unparse(rehearsal) + after
            if saved:
                noted = statement.lineno
                self._saved.update(map(ast.unparse, getattr(statement, "targets", ())))
        lines = code.split("\n")
        if noted:
            lines[noted - 1] = _REHEARSAL + lines[noted - 1]
        return "\n".join(lines)

    def _inlined(self, code: str) -> list[str]:
        """The cell, split around an `%%adventure` cell for each file that it loads."""
        for statement, call in self._calls(code, "load"):
            keys = {each.arg: each.value for each in call.keywords}
            if not (file := self._text(call.args[0] if call.args else keys.get("source"))):
                continue
            needs = self._text(keys.get("needs")) or "any"
            run = getattr(keys.get("run"), "value", False) is True
            adventure = load(self._folder / Path(file).expanduser(), needs=needs, run=run)
            before, after = _cut(code, statement)
            match statement:
                case ast.Assign([ast.Name(name)], value) if value is call:
                    rest = after.lstrip(" ;")
                case _:
                    name = next(self._spare)
                    head, tail = _cut(code, call)
                    rest = head.removeprefix(before) + name + tail
            cell = as_cell(adventure, name, embed_pictures=True)
            return [before.rstrip("; \n"), cell.rstrip(), *self._inlined(rest.strip())]
        return [code]


def _cut(code: str, node: ast.stmt | ast.expr) -> tuple[str, str]:
    """The code before a node and after it. Columns count bytes."""
    data = code.encode()
    lines = [0, 0, *accumulate(map(len, data.splitlines(keepends=True)))]
    start = lines[node.lineno] + node.col_offset
    end = lines[node.end_lineno or 0] + (node.end_col_offset or 0)
    return data[:start].decode(), data[end:].decode()
