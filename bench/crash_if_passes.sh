#!/bin/sh
# For a reducer that keeps crashes: ends by a signal if its arguments, a command, succeed.
ulimit -c 0
"$@" && kill -s ABRT $$
exit 0
