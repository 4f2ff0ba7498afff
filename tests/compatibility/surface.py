"""The public API, as one line for each name, argument, flag, column and result of a move.

    python -m tests.compatibility.surface          # all of it
    python -m tests.compatibility.surface --new    # the lines that no list has yet

The lists are public_api.txt and api/*.txt, where each feature has a file of its own. Columns and
the results of moves are read from live objects, which tests/campaign/scripts/ makes.
"""

import argparse
import ast
import dataclasses
import functools
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pandas as pd
import typer

import gmkit as gm
from gmkit.aimten.order import Place
from gmkit.cli import app
from gmkit.expanse.attitudes import Attitude
from gmkit.expanse.house_rules import HouseRules
from gmkit.shown import Shown
from gmkit.trails.audit.findings import Finding
from tests.campaign.scripts import FEATURES

HERE = Path(__file__).parent

# Nothing returns one of these, or of Campaign's bases. Their members are listed with their heirs'.
BASES = {"Copy", "Handle", "Sheet"}


def listed():
    paths = [HERE / "public_api.txt", *HERE.glob("api/*.txt")]
    return {line for path in paths for line in path.read_text("utf-8").splitlines() if line}


def broken(promised, present):
    """The promises that are no longer kept. A required argument may have gained a default."""
    required = {re.sub(r"^([\w.]+\((?:\d+|\*), \w+)=.*", r"\1)", line) for line in present}
    return sorted(set(promised) - set(present) - required)


def unlisted(promised, present):
    return [line for line in present if line not in promised]


@functools.cache
def surface():
    return tuple(dict.fromkeys([*names(), *columns(), *entries()]))


def names():
    lines = []
    for module in (gm, gm.aimten):
        for name in module.__all__:
            lines.append(f"{module.__name__}.{name}")
            if callable(thing := getattr(module, name)):
                lines += arguments(lines[-1], thing)
    for cls in classes():
        for name, member in members(cls):
            lines.append(f"{cls.__name__}.{name}")
            lines += arguments(lines[-1], member) if inspect.isfunction(member) else []
    for name, command in typer.main.get_command(app).commands.items():
        for each in command.params:
            lines += [f"$ gmkit {name} {flag}" for flag in each.opts + each.secondary_opts]
    return lines


def classes():
    named = (getattr(module, name) for module in (gm, gm.aimten) for name in module.__all__)
    found = {Attitude, Finding, HouseRules, Place, *results(), *filter(inspect.isclass, named)}
    return sorted(found, key=lambda cls: (cls.__name__, cls.__module__))


def results():
    """What a cell can show. These have no name to import, but their attributes are public."""
    for module in pkgutil.walk_packages(gm.__path__, "gmkit."):
        importlib.import_module(module.name)
    family = [Shown]
    for cls in family:
        family += [each for each in cls.__subclasses__() if is_ours(each)]
    return [
        cls
        for cls in family
        if cls not in gm.Campaign.__mro__ and cls.__name__ not in BASES and cls.__name__[0] != "_"
    ]


@functools.cache
def played():
    return [(feature, *feature.play()) for feature in FEATURES.values()]


def entries():
    """What a move returns has that move's own results as attributes."""
    lines = set()
    for _, game, _ in played():
        for record in game._journal.records:
            facts = (name for name in record.facts if name[0] != "_")
            entry = game._entry(record.number)
            lines |= {f"Entry[{record.move}].{name}" for name in facts if hasattr(entry, name)}
    return sorted(lines)


def columns():
    lines = set()
    for title, table in tables():
        lines |= {f"{title}[{column!r}]" for column in table.columns}
        lines |= {f"{title}.index.name == {table.index.name!r}"}
    return sorted(lines)


@functools.cache
def tables():
    """Each DataFrame that the scripts lead to, with the name of the property that gave it."""
    found = []
    for feature, game, returned in played():
        things, seen = [game, *returned, *feature.results(game)], set()
        for thing in things:
            if type(thing) is tuple and len(thing) == 2 and isinstance(thing[1], pd.DataFrame):
                found.append(thing)
            elif is_ours(cls := type(thing)) and cls not in seen:
                seen.add(cls)
                for name, member in members(cls):
                    value = None if inspect.isfunction(member) else getattr(thing, name, None)
                    things += [(f"{cls.__name__}.{name}", value), value]
    return found


def declared_tables():
    """The properties and methods that are annotated as returning a DataFrame."""
    titles = set()
    for cls in classes():
        for name, member in members(cls):
            function = getattr(member, "fget", None) or getattr(member, "func", member)
            returns = getattr(function, "__annotations__", {}).get("return")
            if returns in (pd.DataFrame, "pd.DataFrame", "DataFrame"):
                titles.add(f"{cls.__name__}.{name}")
    return titles


def is_ours(cls):
    return cls.__module__.startswith("gmkit.")


def members(cls):
    fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    found = dict.fromkeys(field.name for field in fields)
    for base in filter(is_ours, cls.__mro__[::-1]):
        found |= dict.fromkeys(assigned_on_self(base))
        found |= {name: getattr(each, "__func__", each) for name, each in vars(base).items()}
    return sorted((name, member) for name, member in found.items() if name[0] != "_")


def assigned_on_self(cls):
    nodes = ast.walk(ast.parse(inspect.getsource(cls)))
    stores = (n for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store))
    return [node.attr for node in stores if ast.unparse(node.value) == "self"]


def arguments(title, function):
    """A positional argument's place is part of the API, and a keyword's is not."""
    if inspect.isclass(function) and issubclass(function, Warning):
        return []
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    return [
        f"{title}({'*' if p.kind >= p.KEYWORD_ONLY else place + 1}, {plain(p)})"
        for place, p in enumerate(parameters)
    ]


def plain(parameter):
    return parameter.replace(annotation=parameter.empty)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Print the public API.")
    parser.add_argument("--new", action="store_true", help="only the lines that no list has yet")
    for line in unlisted(listed() if parser.parse_args().new else (), surface()):
        print(line)
