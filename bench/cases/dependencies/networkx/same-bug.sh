#!/bin/sh
cd project && /usr/bin/python3 route.py 2>&1 | grep -qF "Contradictory paths found"
