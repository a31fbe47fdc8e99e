import unittest

from rota import Rota
from rota.readers import load
from rota.rules import check

from .helpers import DATA, shift


class RulesTest(unittest.TestCase):
    def test_planned_week_is_fine(self):
        self.assertEqual(check(load(DATA / "week12.csv")), [])

    def test_short_rest(self):
        rota = Rota([shift("Ana", 18, 14), shift("Ana", 19, 6)])
        self.assertEqual(check(rota), ["ana rests too little before Tue"])

    def test_locum_work_clashes(self):
        rota = load(DATA / "week12.csv", DATA / "locum.ics")
        self.assertEqual(check(rota), ["bo is on general and surgery at once"])
