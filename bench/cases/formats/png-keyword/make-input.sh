#!/bin/sh
exec /usr/bin/python3 "${0%/*}/plot.py" tEXt 'Creation Time \0the first of June, in the morning' >plot.png
