#!/bin/sh
cd project && /usr/bin/python3 api.py 2>&1 | grep -qF "'str' object has no attribute 'isoformat'"
