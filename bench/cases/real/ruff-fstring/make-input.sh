#!/bin/sh
exec cp /usr/lib/python3.11/test/test_fstring.py .
