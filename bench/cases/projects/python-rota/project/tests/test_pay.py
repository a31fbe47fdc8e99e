import unittest

from rota import Rota
from rota.pay import cents_for, payroll

from .helpers import shift


class PayTest(unittest.TestCase):
    def test_nights_pay_more(self):
        self.assertEqual(cents_for(shift("Ana", 18, 22)), 24000)

    def test_names_ignore_case(self):
        rota = Rota([shift("Ana", 18, 8), shift("ANA", 19, 8, 4)])
        self.assertEqual(payroll(rota), {"ana": 28800})
