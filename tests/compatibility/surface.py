"""The public API, as one line for each name, argument and flag.

python -m tests.compatibility.surface
"""

import dataclasses
import inspect
import typing

import typer

import gmkit as gm
from gmkit.cli import app
from gmkit.shown import Shown


def surface():
    lines, waiting, seen = [], [], set()
    for module in (gm, gm.aimten):
        for name in module.__all__:
            lines.append(f"{module.__name__}.{name}")
            if callable(thing := getattr(module, name)):
                lines += arguments(lines[-1], thing)
                waiting += [thing] if inspect.isclass(thing) else results(thing)
    # Results have no public name to import, but their attributes are public.
    for cls in waiting:
        if cls not in seen:
            seen.add(cls)
            for name, member in members(cls):
                lines.append(f"{cls.__name__}.{name}")
                lines += arguments(lines[-1], member) if inspect.isfunction(member) else []
                waiting += results(getattr(member, "fget", member))
    for name, command in typer.main.get_command(app).commands.items():
        lines += [f"$ gmkit {name} {flag}" for each in command.params for flag in each.opts]
    return lines


def members(cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("gmkit")]
    fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    found = {field.name: None for field in fields}
    found |= {k: getattr(v, "__func__", v) for base in own[::-1] for k, v in vars(base).items()}
    return sorted((name, member) for name, member in found.items() if name[0] != "_")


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


def results(function):
    hint = getattr(function, "__annotations__", {}).get("return") if callable(function) else None
    hints = (hint, *typing.get_args(hint))
    return [each for each in hints if inspect.isclass(each) and issubclass(each, Shown)]


if __name__ == "__main__":
    print("\n".join(surface()))
