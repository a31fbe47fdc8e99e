"""Summaries of web server access logs."""

from .pipeline import digest

__all__ = ["digest"]
__version__ = "0.3.1"
