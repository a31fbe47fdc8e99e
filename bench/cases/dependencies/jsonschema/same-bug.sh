#!/bin/sh
cd project && /usr/bin/python3 lint.py 2>&1 | grep -qF "not supported between instances of 'int' and 'str'"
