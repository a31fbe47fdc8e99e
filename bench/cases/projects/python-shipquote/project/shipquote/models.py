from dataclasses import dataclass, field
from enum import Enum


class Zone(Enum):
    DOMESTIC = "domestic"
    EU = "eu"
    WORLD = "world"


@dataclass(frozen=True)
class Item:
    sku: str
    grams: int
    quantity: int = 1
    fragile: bool = False


@dataclass
class Order:
    reference: str
    zone: Zone
    items: list[Item] = field(default_factory=list)


@dataclass
class Parcel:
    contents: list[Item] = field(default_factory=list)

    @property
    def grams(self) -> int:
        return sum(item.grams for item in self.contents)

    @property
    def fragile(self) -> bool:
        return any(item.fragile for item in self.contents)


@dataclass(frozen=True, order=True)
class Quote:
    cents: int
    days: int
    carrier: str
