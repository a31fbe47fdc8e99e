from textwrap import dedent

TEMPLATE = dedent("""\
    To: {email}
    Dear {name}, we have not seen you this month. Your first class back is on us.
""")


def absent(members, visits):
    seen = {visit.member for visit in visits}
    return [member for member in members.values() if member.id not in seen]


def letters(members, visits):
    for member in absent(members, visits):
        yield TEMPLATE.format(email=member.email, name=member.first_name)
