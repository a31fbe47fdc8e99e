from datetime import datetime

from ..model import Shift


def _stamp(text):
    return datetime.strptime(text, "%Y%m%dT%H%M%SZ")


def read(lines):
    event = {}
    for line in lines:
        key, _, value = line.partition(":")
        if line == "BEGIN:VEVENT":
            event = {}
        elif line == "END:VEVENT":
            start, end = _stamp(event["DTSTART"]), _stamp(event["DTEND"])
            yield Shift(event["SUMMARY"], start, end, event.get("LOCATION", "general"))
        else:
            event[key] = value
