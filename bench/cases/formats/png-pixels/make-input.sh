#!/bin/sh
exec /usr/bin/python3 "${0%/*}/../png-keyword/plot.py" gAMA '\0\0\0\0' >plot.png
