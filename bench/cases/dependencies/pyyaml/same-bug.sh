#!/bin/sh
cd project && /usr/bin/python3 deploy.py 2>&1 | grep -qF "month must be in 1..12"
