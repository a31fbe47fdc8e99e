import unittest

from shipquote.models import Item
from shipquote.packing import pack


class PackTest(unittest.TestCase):
    def test_splits_when_too_heavy(self):
        parcels = pack([Item("BRICK", 2000, quantity=3)], 5000)
        self.assertEqual([p.grams for p in parcels], [4000, 2000])
