#!/bin/sh
cd project && /usr/bin/python3 export.py 2>&1 | grep -qF "Excel does not support timezones"
