"""Interludes: downtime that is opened, declared, resolved and ended."""

from gmkit.campaign.interludes.family import Interludes

__all__ = ["Interludes"]
