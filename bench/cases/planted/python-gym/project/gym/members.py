import csv
from dataclasses import dataclass
from datetime import date, datetime


@dataclass
class Member:
    id: int
    name: str
    plan: str
    joined: date
    email: str

    @property
    def first_name(self):
        return self.name.split()[0]

    def years(self, today):
        """Whole years of membership."""
        return (today - self.joined).days // 365


@dataclass
class Visit:
    member: int
    when: datetime
    minutes: int


def read_members(path):
    members = {}
    with open(path, newline="") as handle:
        for row in csv.DictReader(handle):
            member = Member(
                id=int(row["id"]),
                name=row["name"].strip(),
                plan=row["plan"].strip(),
                joined=date.fromisoformat(row["joined"]),
                email=row["email"],
            )
            if member.id in members:
                raise ValueError(f"member {member.id} is listed twice")
            members[member.id] = member
    return members


def read_visits(path):
    with open(path, newline="") as handle:
        return [
            Visit(int(row["member"]), datetime.fromisoformat(row["when"]), int(row["minutes"]))
            for row in csv.DictReader(handle)
        ]
