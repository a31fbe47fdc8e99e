from collections import Counter, defaultdict


def table(members, visits):
    """One line for each member who came, the keenest first."""
    minutes = defaultdict(list)
    for visit in visits:
        minutes[visit.member].append(visit.minutes)
    ranked = sorted(minutes.items(), key=lambda item: -sum(item[1]))
    for member_id, stays in ranked:
        name = members[member_id].name if member_id in members else "guest"
        yield f"{name:<16}{len(stays):>3} visits, {sum(stays) / len(stays):.0f} min each"


def busiest_hours(visits, count=2):
    hours = Counter(visit.when.hour for visit in visits)
    return [f"{hour:02}:00" for hour, _ in hours.most_common(count)]
