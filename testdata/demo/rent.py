"""Prints what each tenant owes next month."""

RATES = {1: 820, 2: 820, 3: 820, 4: 840, 5: 840, 6: 840,
         7: 860, 8: 860, 9: 860, 10: 880, 11: 880, 12: 880}

TENANTS = [
    ("Flat 1", 3, "monthly"),
    ("Flat 2", 7, "monthly"),
    ("Flat 3", 12, "monthly"),
    ("Flat 4", 9, "quarterly"),
    ("Flat 5", 1, "monthly"),
    ("Flat 6", 5, "quarterly"),
]


def banner(title, width=40):
    line = "=" * width
    return f"{line}\n{title.center(width)}\n{line}"


def following(month):
    return month + 1


def due(month):
    return RATES[following(month)]


def count_by_plan(tenants):
    counts = {}
    for _, _, plan in tenants:
        counts[plan] = counts.get(plan, 0) + 1
    return counts


def describe(counts):
    return ", ".join(f"{number} {plan}" for plan, number in sorted(counts.items()))


print(banner("Rent due"))
print(describe(count_by_plan(TENANTS)))
for flat, paid_until, plan in TENANTS:
    print(flat, due(paid_until))
print(banner("End of the list"))
