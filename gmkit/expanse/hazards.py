"""The Hazard of an adventure."""

from dataclasses import KW_ONLY

from gmkit.model import Many, Model, Name, model
from gmkit.shown import Shown


@model
class Hazard(Model, Shown):
    name: Name
    _: KW_ONLY
    was: Many[Name] = ()
