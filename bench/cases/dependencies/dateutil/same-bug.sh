#!/bin/sh
cd project && /usr/bin/python3 ingest.py 2>&1 | grep -qF "OverflowError"
