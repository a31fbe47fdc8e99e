from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Shift:
    person: str
    start: datetime
    end: datetime
    ward: str = "general"

    @property
    def hours(self):
        return (self.end - self.start).total_seconds() / 3600

    def overlaps(self, other):
        return self.start < other.end and other.start < self.end


class Rota:
    def __init__(self, shifts=()):
        self._by_person = defaultdict(list)
        self.extend(shifts)

    def extend(self, shifts):
        for shift in shifts:
            self._by_person[shift.person.casefold()].append(shift)

    def people(self):
        return sorted(self._by_person)

    def shifts_of(self, person):
        return list(self._by_person.get(person.casefold(), ()))

    def __len__(self):
        return sum(map(len, self._by_person.values()))
