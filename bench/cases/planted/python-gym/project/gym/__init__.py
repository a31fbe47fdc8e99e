"""Statements for a small gym."""
