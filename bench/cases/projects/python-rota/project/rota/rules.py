from itertools import combinations

from . import settings


def clashes(shifts):
    for a, b in combinations(shifts, 2):
        if a.overlaps(b):
            yield f"is on {a.ward} and {b.ward} at once"


def short_rests(shifts):
    ordered = sorted(shifts, key=lambda s: s.start)
    for before, after in zip(ordered, ordered[1:]):
        if before.end <= after.start < before.end + settings.MIN_REST:
            yield f"rests too little before {after.start:%a}"


def long_weeks(shifts):
    hours = sum(s.hours for s in shifts)
    if hours > settings.MAX_WEEKLY_HOURS:
        yield f"works {hours:g} hours"


RULES = (clashes, short_rests, long_weeks)


def check(rota):
    return [
        f"{person} {problem}"
        for person in rota.people()
        for rule in RULES
        for problem in rule(rota.shifts_of(person))
    ]
