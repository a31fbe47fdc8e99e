import sys

from . import attendance, billing, reminders
from .members import read_members, read_visits


def main(argv):
    if len(argv) != 2:
        print("usage: gym MEMBERS VISITS", file=sys.stderr)
        return 2
    members = read_members(argv[0])
    visits = read_visits(argv[1])

    print("Attendance")
    for line in attendance.table(members, visits):
        print(" ", line)
    print("Busiest hours:", ", ".join(attendance.busiest_hours(visits)))

    print("Bills")
    bills = billing.bills(members, visits)
    for bill in bills:
        print(f"  {bill.member.name:<16}{billing.money(bill.total):>10}")
    print("Takings:", billing.money(sum(bill.total for bill in bills)))

    for letter in reminders.letters(members, visits):
        print(letter)
    return 0


sys.exit(main(sys.argv[1:]))
