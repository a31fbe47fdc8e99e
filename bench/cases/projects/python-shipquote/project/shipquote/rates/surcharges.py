from dataclasses import replace

FUEL_PERCENT = 6
FRAGILE_CENTS = 175


def apply_surcharges(quote, parcels):
    quote = replace(quote, cents=quote.cents * (100 + FUEL_PERCENT) // 100)
    for parcel in parcels:
        if parcel.fragile:
            quote.cents += FRAGILE_CENTS
    return quote
