#!/bin/sh
cd project && /usr/bin/python3 signup.py 2>&1 | grep -qF "UNIQUE constraint failed"
