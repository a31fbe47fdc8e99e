#!/bin/bash
# It must fail as it is, and succeed once the fault is mended.
cp -r project mended && cd project || exit 1
pytest -q 2>&1 | grep -q '3250 == 3150' || exit 1
cd ../mended
perl -pi -e 's/quantity\s*>\s*threshold/quantity >= threshold/' src/shop/discount.py
pytest -q
