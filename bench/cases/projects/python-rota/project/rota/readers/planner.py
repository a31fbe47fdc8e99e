import csv
from datetime import datetime, timedelta

from ..model import Shift


def read(lines):
    for row in csv.DictReader(lines):
        start = datetime.fromisoformat(row["start"])
        end = start + timedelta(hours=float(row["hours"]))
        yield Shift(row["name"], start, end, row["ward"] or "general")
