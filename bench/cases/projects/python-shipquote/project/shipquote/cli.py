import argparse

from .loader import load_order
from .packing import pack
from .rates import quote_all


def build_parser():
    parser = argparse.ArgumentParser(prog="shipquote")
    parser.add_argument("order", nargs="?", default="data/order.json")
    parser.add_argument("--max-grams", type=int, default=5000)
    return parser


def main(argv=None):
    args = build_parser().parse_args(argv)
    order = load_order(args.order)
    parcels = pack(order.items, args.max_grams)

    print(f"{order.reference}: {len(parcels)} parcel(s) to {order.zone.name}")
    for quote in quote_all(parcels, order.zone):
        print(f"  {quote.carrier:<12} {quote.cents / 100:>7.2f}  {quote.days} days")
    return 0
