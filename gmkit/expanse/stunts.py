"""The Stunt of an adventure."""

from dataclasses import KW_ONLY

from gmkit.model import Many, Model, Name, model
from gmkit.shown import Shown


@model
class Stunt(Model, Shown):
    name: Name
    _: KW_ONLY
    was: Many[Name] = ()
