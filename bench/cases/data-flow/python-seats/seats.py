"""Seat allocation for a small cinema."""


class Row:
    def __init__(self, letter, length, price):
        self.letter = letter
        self.price = price
        self.owners = [None] * length

    def gaps(self):
        """Yield (start, length) for each run of free seats."""
        start = None
        for i, owner in enumerate(self.owners + ["wall"]):
            if owner is None and start is None:
                start = i
            elif owner is not None and start is not None:
                yield start, i - start
                start = None

    def claim(self, start, count, owner):
        span = range(start, start + count)
        if any(self.owners[i] for i in span):
            return False
        for i in span:
            self.owners[i] = owner
        return True


class Hall:
    def __init__(self, layout):
        self.rows = [Row(*spec) for spec in layout]

    def row(self, letter):
        return next(r for r in self.rows if r.letter == letter)

    def hold_for_staff(self, seats):
        for code in seats:
            row, number = self.row(code[0]), int(code[1:])
            assert row.claim(number - 1, 1, "staff"), f"{code} is taken"

    def best_gap(self, count):
        options = [
            (-row.price, length, row.letter, start)
            for row in self.rows
            for start, length in row.gaps()
            if length >= count
        ]
        return min(options)[2:] if options else None


class BoxOffice:
    DISCOUNTS = {"member": 0.2, "school": 0.35}

    def __init__(self, hall):
        self.hall = hall
        self.sales = []
        self.waiting = []

    def book(self, name, count, tag=None):
        gap = self.hall.best_gap(count)
        if gap is None:
            self.waiting.append(name)
            return
        letter, start = gap
        row = self.hall.row(letter)
        row.claim(start, count, name)
        rate = 1 - self.DISCOUNTS.get(tag, 0)
        self.sales.append({"name": name, "seats": count, "paid": row.price * count * rate})

    def summary(self):
        takings = sum(sale["paid"] for sale in self.sales)
        sold = sum(sale["seats"] for sale in self.sales)
        lines = [f"{sold} seats sold for {takings:.2f}"]
        if self.waiting:
            lines.append("waiting: " + ", ".join(self.waiting))
        return "\n".join(lines)


LAYOUT = [("A", 8, 7.5), ("B", 8, 9.0), ("C", 6, 12.0)]
REQUESTS = [
    ("Nakamura", 4, "member"),
    ("St Anne's", 7, "school"),
    ("Oyelaran", 2, None),
    ("Petrov", 9, None),
]


def main():
    hall = Hall(LAYOUT)
    hall.hold_for_staff(["C3", "A8"])
    office = BoxOffice(hall)
    for request in REQUESTS:
        office.book(*request)
    print(office.summary())


if __name__ == "__main__":
    main()
