import math
from collections import defaultdict, namedtuple

Movement = namedtuple("Movement", "sku day change")

SUPPLIER_FEED = """\
sku=TEA-01;name=Breakfast tea;pack=12;lead=3
sku=JAM-07;name=Damson jam;pack=15;lead=5;split=2
sku=OAT-02;name=Oat cakes;pack=24;lead=2
"""

CLEANERS = []


def cleaner(func):
    CLEANERS.append(func)
    return func


@cleaner
def tidy_name(record):
    record["name"] = record["name"].strip().title()


@cleaner
def split_packs(record):
    # Some suppliers will send part of a case.
    parts = record.pop("split", None)
    if parts:
        record["pack"] = str(int(record["pack"]) / int(parts))


def read_feed(text):
    for line in text.splitlines():
        record = dict(field.split("=", 1) for field in line.split(";"))
        for clean in CLEANERS:
            clean(record)
        yield record


class Article:
    def __init__(self, record):
        self._record = record

    def __str__(self):
        return "{name} ({sku})".format(**self._record)

    def number(self, key, default=0):
        return int(self._record.get(key, default))

    @property
    def pack(self):
        return self.number("pack", 1)

    @property
    def lead_days(self):
        return self.number("lead")


class Stockroom:
    def __init__(self, feed):
        self.articles = {r["sku"]: Article(r) for r in read_feed(feed)}
        self.history = defaultdict(list)

    def apply(self, movements):
        for move in map(Movement._make, movements):
            self.history[move.sku].append(move)
        return self

    def on_hand(self, sku):
        return sum(m.change for m in self.history[sku])

    def daily_sales(self, sku):
        sales = [m for m in self.history[sku] if m.change < 0]
        if not sales:
            return 0
        return -sum(m.change for m in sales) / max(m.day for m in sales)

    def shortfalls(self, safety_days=4):
        for sku, article in sorted(self.articles.items()):
            wanted = self.daily_sales(sku) * (article.lead_days + safety_days)
            if wanted > self.on_hand(sku):
                yield article, wanted - self.on_hand(sku)


def purchase_order(room):
    lines = []
    for article, missing in room.shortfalls():
        packs = math.ceil(missing / article.pack)
        lines.append("%2d x %s" % (packs, article))
    return lines or ["nothing to order"]


if __name__ == "__main__":
    week = [
        ("TEA-01", 0, 36), ("JAM-07", 0, 15), ("OAT-02", 0, 48),
        ("TEA-01", 2, -14), ("JAM-07", 3, -6), ("OAT-02", 4, -5),
        ("TEA-01", 6, -11), ("JAM-07", 7, -5),
    ]
    print("\n".join(purchase_order(Stockroom(SUPPLIER_FEED).apply(week))))
