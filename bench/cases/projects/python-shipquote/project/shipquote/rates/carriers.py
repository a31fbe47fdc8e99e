import math
from dataclasses import dataclass

from ..models import Quote, Zone

ZONE_FACTOR = {Zone.DOMESTIC: 1.0, Zone.EU: 1.6, Zone.WORLD: 2.8}


@dataclass
class Carrier:
    name: str
    base: int
    per_kilo: int
    transit_days: dict[Zone, int]

    def quote(self, parcels, zone) -> Quote:
        cents = sum(self.base + self.per_kilo * math.ceil(p.grams / 1000) for p in parcels)
        return Quote(round(cents * ZONE_FACTOR[zone]), self.transit_days[zone], self.name)


CARRIERS = [
    Carrier("Bike Post", 250, 40, {Zone.DOMESTIC: 1}),
    Carrier("Parcelway", 390, 85, {Zone.DOMESTIC: 2, Zone.EU: 5}),
    Carrier("Skyfreight", 900, 140, {Zone.EU: 2, Zone.WORLD: 4}),
]
