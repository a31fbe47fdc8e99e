"""Pack an order into boxes and compare shipping rates."""

__version__ = "0.3.0"
