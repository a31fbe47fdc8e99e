"""Checks the duty rota of a clinic."""

from .model import Rota, Shift

__all__ = ["Rota", "Shift"]
__version__ = "1.2.0"
