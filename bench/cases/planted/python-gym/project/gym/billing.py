from collections import namedtuple
from datetime import date

Plan = namedtuple("Plan", "monthly included per_visit")
Bill = namedtuple("Bill", "member total")

# Prices are in cents.
PLANS = {
    "basic": Plan(1900, 2, 400),
    "student": Plan(1200, 4, 300),
    "premium": Plan(4500, 31, 0),
    "family": Plan(6900, 31, 0),
}
MONTH_END = date(2024, 3, 31)


def money(cents):
    return f"{cents // 100}.{cents % 100:02}"


def loyalty_percent(member):
    return min(10, 2 * member.years(MONTH_END))


def bill_for(member, visit_count):
    plan = PLANS[member.plan]
    extra = max(0, visit_count - plan.included) * plan.per_visit
    total = plan.monthly + extra
    return Bill(member, total - total * loyalty_percent(member) // 100)


def bills(members, visits):
    result = []
    for member in members.values():
        count = sum(1 for visit in visits if visit.member == member.id)
        result.append(bill_for(member, count))
    return result
