from .carriers import CARRIERS
from .surcharges import apply_surcharges


def quote_all(parcels, zone):
    """Return one quote for each carrier serving the zone, cheapest first."""
    quotes = [
        apply_surcharges(carrier.quote(parcels, zone), parcels)
        for carrier in CARRIERS
        if zone in carrier.transit_days
    ]
    return sorted(quotes)
