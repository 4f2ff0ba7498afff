"""The shape of the code, where import-linter cannot see it."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BIG = ["campaign", "files", "trails", "widgets"]


def modules(folder):
    return [path for path in folder.glob("*.py") if path.name != "__init__.py"]


@pytest.mark.parametrize("name", BIG)
def test_a_big_package_has_few_modules_in_any_one_folder(name):
    package = ROOT / "gmkit" / name
    assert len(modules(package)) <= 6
    assert [each for each in package.rglob("*/") if len(modules(each)) > 15] == []


@pytest.mark.parametrize("name", BIG)
def test_each_folder_of_tests_mirrors_one_of_the_source(name):
    folders = {
        path.parent.relative_to(ROOT / "tests")
        for path in (ROOT / "tests" / name).rglob("test_*.py")
    }
    assert [each for each in folders if not (ROOT / "gmkit" / each).is_dir()] == []


def test_no_widget_reads_the_journal_or_its_state():
    banned = {"_journal", "_record", "play.journal", "play.get", "play.fields", "play.subjects"}
    found = [
        f"{path.name}:{node.lineno}"
        for path in (ROOT / "gmkit/widgets").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute)
        and {node.attr, ast.unparse(node).removeprefix("self._")} & banned
    ]
    assert found == []
