#!/bin/sh
cd project && /usr/bin/python3 site_map.py 2>&1 | grep -qF "expected length >= 3"
