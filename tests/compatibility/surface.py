"""The public API, as one line for each name, argument and flag.

python -m tests.compatibility.surface
"""

import ast
import dataclasses
import importlib
import inspect
import pkgutil

import typer

import gmkit as gm
from gmkit.aimten.order import Place
from gmkit.cli import app
from gmkit.expanse.attitudes import Attitude
from gmkit.expanse.house_rules import HouseRules
from gmkit.shown import Shown
from gmkit.trails.audit.findings import Finding


def surface():
    lines, classes = [], {Attitude, Finding, HouseRules, Place, *results()}
    for module in (gm, gm.aimten):
        for name in module.__all__:
            lines.append(f"{module.__name__}.{name}")
            if callable(thing := getattr(module, name)):
                lines += arguments(lines[-1], thing)
                classes |= {thing} if inspect.isclass(thing) else set()
    for cls in sorted(classes, key=lambda cls: (cls.__name__, cls.__module__)):
        for name, member in members(cls):
            lines.append(f"{cls.__name__}.{name}")
            lines += arguments(lines[-1], member) if inspect.isfunction(member) else []
    for name, command in typer.main.get_command(app).commands.items():
        for each in command.params:
            lines += [f"$ gmkit {name} {flag}" for flag in each.opts + each.secondary_opts]
    return lines


def results():
    """What a cell can show. These have no name to import, but their attributes are public."""
    for module in pkgutil.walk_packages(gm.__path__, "gmkit."):
        importlib.import_module(module.name)
    family = [Shown]
    for cls in family:
        family += [each for each in cls.__subclasses__() if is_ours(each)]
    return [cls for cls in family if not cls.__subclasses__()]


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
    print("\n".join(surface()))
