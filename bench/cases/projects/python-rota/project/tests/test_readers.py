import unittest

from rota.readers import load

from .helpers import DATA


class ReadersTest(unittest.TestCase):
    def test_planner(self):
        self.assertEqual(load(DATA / "week12.csv").people(), ["ana", "bo", "chidi"])

    def test_calendar(self):
        (only,) = load(DATA / "locum.ics").shifts_of("Bo")
        self.assertEqual((only.ward, only.hours), ("surgery", 6))

    def test_unknown_format(self):
        with self.assertRaises(ValueError):
            load("rota.xlsx")
