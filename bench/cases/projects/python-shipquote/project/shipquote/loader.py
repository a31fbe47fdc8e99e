import json
from pathlib import Path

from .models import Item, Order, Zone


def load_order(path) -> Order:
    raw = json.loads(Path(path).read_text(encoding="utf-8"))
    items = [Item(**entry) for entry in raw["items"]]
    if not items:
        raise ValueError(f"{path}: the order is empty")
    return Order(raw["reference"], Zone(raw.get("zone", "domestic")), items)
