class Ledger:
    def __init__(self, year):
        self.months = {(year, 12): 0}

    def post(self, key, cents):
        self.months[key] += cents


def due(period, delay):
    year, month = period
    return year, month + delay


ledger = Ledger(2023)
for delay in (0, 1):
    ledger.post(due((2023, 12), delay), 250)
