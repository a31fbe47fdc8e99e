from dataclasses import replace

from .models import Parcel


def units(items):
    for item in items:
        for _ in range(item.quantity):
            yield replace(item, quantity=1)


def pack(items, max_grams):
    """First-fit decreasing: the heaviest units are placed first."""
    parcels = []
    for unit in sorted(units(items), key=lambda u: u.grams, reverse=True):
        for parcel in parcels:
            if parcel.grams + unit.grams <= max_grams:
                parcel.contents.append(unit)
                break
        else:
            parcels.append(Parcel([unit]))
    return parcels
